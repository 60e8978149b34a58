import { expect, test } from "vitest";
import type { Agent } from "../../api/types.gen";
import { fitted } from "./settings";

const agent: Agent = {
  config: { name: "one", kind: "one" },
  traits: { label: "One", installCommand: "", signInCommand: "", modes: ["plan", "ask"] },
  info: {
    models: [
      { id: "large", label: "Large", default: true, efforts: ["low", "high"] },
      { id: "small", label: "Small" },
    ],
  },
};

test("settings lose what the agent does not offer", () => {
  expect(fitted(agent, { model: "small", effort: "high", mode: "plan" })).toEqual({
    backend: "one",
    model: "small",
    mode: "plan",
  });
  expect(fitted(agent, { model: "retired", effort: "high", mode: "full" })).toEqual({
    backend: "one",
    effort: "high",
    mode: "ask",
  });
});

test("a model is kept while the agent has not listed its own", () => {
  expect(fitted({ ...agent, info: {} }, { model: "small", mode: "ask" }).model).toBe("small");
});

test("a mode that the agent lacks is not raised", () => {
  const loose: Agent = { ...agent, traits: { ...agent.traits, modes: ["ask", "full"] } };
  expect(fitted(loose, { mode: "edits" }).mode).toBe("ask");
  expect(fitted(loose, { mode: "plan" }).mode).toBe("plan");
});
