import { Box, Check, PenLine, Search, Settings2 } from "lucide-react";
import { useState } from "react";
import type { Info } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { navigate, useApp } from "../../state/app";
import { type Choice, Chooser } from "../../ui/Chooser";
import { Dialog } from "../../ui/Dialog";
import { CodeText } from "../../ui/ProblemView";

export interface ModelRequest {
  title: string;
  current?: string;
  /** Is given "provider/model". */
  onChoose: (name: string) => void;
}

export function useBuiltInInfo(): Info | undefined {
  return useApp((app) => app.agents.find(({ traits }) => traits.builtIn)?.info);
}

/** Searches the built-in agent's models, and takes the id of one that no list has. */
export function ModelChooser({ title, current, onChoose, onClose }: ModelRequest & { onClose: () => void }) {
  const [text, setText] = useState("");
  const [activeKey, setActiveKey] = useState(current);
  const { models = [], payers = {} } = useBuiltInInfo() ?? {};
  const providers = Object.keys(payers);
  // Asking has the server look at the endpoints' lists again.
  useQuery("providers.list", {});
  const typed = text.trim();
  const words = typed.toLowerCase().split(/\s+/);
  const matches = models
    .filter(({ id, label }) => words.every((word) => `${id} ${label}`.toLowerCase().includes(word)))
    .sort((a, b) => Number(b.id === typed) - Number(a.id === typed));
  const named = providers.some((name) => typed.startsWith(`${name}/`));
  const unlisted = (named ? [typed] : providers.map((name) => `${name}/${typed}`)).filter(
    (id) => words.length === 1 && !id.endsWith("/") && !models.some((model) => model.id === id),
  );

  const choice = (key: string, rest: Omit<Choice, "key" | "choose">, act = () => onChoose(key)): Choice => ({
    key,
    ...rest,
    choose() {
      onClose();
      act();
    },
  });
  const choices = [
    ...matches.map(({ id, label, description }) =>
      choice(id, { label, note: description, icon: id === current ? Check : Box }),
    ),
    ...unlisted.map((id) => choice(id, { label: `Use ${id}`, note: "Not in any list", icon: PenLine })),
  ];
  if (!typed) {
    choices.push(choice("", { label: "Set up models…", icon: Settings2 }, () => navigate({ settings: "models" })));
  }
  const active = Math.max(
    0,
    choices.findIndex(({ key }) => key === activeKey),
  );

  return (
    <Dialog title={title} size="wide" bare onClose={onClose}>
      <Chooser
        label={title}
        placeholder="Search the models, or type an id"
        icon={Search}
        text={text}
        onText={(typed) => {
          setText(typed);
          setActiveKey(undefined);
        }}
        choices={choices}
        active={active}
        onActive={(index) => setActiveKey(choices[index]?.key)}
        onEnter={() => choices[active]?.choose()}
      >
        {choices.length === 0 ? (
          <CodeText text="Nothing matches. Type `provider/model` for one that is not listed." />
        ) : (
          <span className="small">Provider · context · price per million tokens</span>
        )}
      </Chooser>
    </Dialog>
  );
}
