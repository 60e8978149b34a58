import { expect, test } from "../fixtures";
import { follow } from "./meter";
import { cpuTime } from "./process";
import { wanted } from "./rows";
import { type Scene, sideBySide } from "./scene";

const [turns, callsPerTurn] = [10, 50];

const labels = {
  wall: { work: "500 `echo` calls in 10 turns, through the page: wall", target: { times: 4 } },
  serverCpu: { work: "500 calls: CPU of the server and its commands", target: { times: 5 } },
  inApp: { work: "Open that thread in the app", target: { times: 3 } },
  cold: { work: "Open that thread from a cold URL", target: { times: 3 } },
};

async function calls(scene: Scene) {
  const { product, model } = scene;
  await scene.start();
  const [other, thread] = [await product.addThread(), await product.addThread()];
  await scene.turn(await scene.open(other), await model.script("Say hello.", [{ say: "Hello." }]), "Hello.");

  const page = await scene.open(thread);
  const outputs = Array.from({ length: turns * callsPerTurn }, (_, n) => `call-${n}`);
  const before = cpuTime(product.pid);
  let [wall, prompt, answer] = [0, "", ""];
  for (let turn = 0; turn < turns; turn++) {
    [prompt, answer] = [`Run batch ${turn}.`, `Batch ${turn} is done.`];
    const steps = outputs
      .slice(turn * callsPerTurn, (turn + 1) * callsPerTurn)
      .map((word) => ({ shell: `echo ${word}` }));
    await model.script(prompt, [...steps, { say: answer }]);
    wall += await scene.turn(page, prompt, answer);
  }
  const serverCpu = cpuTime(product.pid) - before;
  const [last] = await model.requests(prompt, 1);
  const results = last?.entries.filter(({ role }) => role === "result") ?? [];
  const missing = outputs.find((word, n) => results[n]?.text.split("\n")[0] !== word);
  expect(missing, "the first output that the model did not get").toBeUndefined();

  const end = scene.answered(answer);
  const inApp = await follow(await scene.open(other, scene.answered("Hello.")), thread, end);
  return { wall, serverCpu, inApp, cold: await scene.openCold(thread, end) };
}

if (wanted("calls")) test("calls", ({ browser }) => sideBySide(browser, labels, calls));
