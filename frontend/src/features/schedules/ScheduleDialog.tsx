import { useState } from "react";
import { call } from "../../api/client";
import type { Schedule, ScheduleSummary } from "../../api/types.gen";
import { useQuery } from "../../api/useQuery";
import { navigate, useApp } from "../../state/app";
import { currentProject } from "../../state/appPlace";
import { FormDialog } from "../../ui/FormDialog";
import { SelectField } from "../../ui/SelectField";
import { LinesField, TextField } from "../../ui/TextField";
import { lastChoices, settingsFor } from "../composer/lastSettings";
import { Pickers } from "../composer/Pickers";
import { ModelChooser, type ModelRequest } from "../models/ModelChooser";
import { titleOf } from "../sidebar/sections";
import { TimingForm } from "./TimingForm";
import { fieldsOf, ownZone, timingOf } from "./timing";
import "./schedules.css";

function blank(): Schedule {
  const app = useApp.getState();
  const ready = app.agents.filter(({ problem }) => !problem);
  const last = lastChoices().flatMap(({ backend }) => ready.filter(({ config }) => config.name === backend));
  const agent = last[0] ?? ready[0] ?? app.agents[0];
  return {
    name: "",
    prompt: "",
    when: { cron: "0 9 * * 1-5", zone: ownZone() },
    project: currentProject(app)?.id ?? "",
    settings: agent ? settingsFor(agent, "ask") : { backend: "", mode: "ask" },
  };
}

export default function ScheduleDialog({ edited, onClose }: { edited?: ScheduleSummary; onClose: () => void }) {
  const projects = useApp((app) => app.projects);
  const [schedule, setSchedule] = useState(() => edited?.schedule ?? blank());
  const [timing, setTiming] = useState(() => fieldsOf(schedule.when));
  const [modelRequest, setModelRequest] = useState<ModelRequest>();
  const change = (part: Partial<Schedule>) => setSchedule({ ...schedule, ...part });
  const { project, thread, worktree, settings, skipLate = false } = schedule;

  const threads = useQuery("threads.list", { project, archived: false }).data?.threads ?? [];
  const repository = !useQuery("worktree.bases", { project }).data?.problem;
  const places: Record<string, string> = {
    new: "A new thread",
    ...((repository || worktree) && { worktree: "A new thread in a new worktree" }),
    ...(thread && { [`:${thread}`]: `Thread: ${edited?.threadTitle ?? "(deleted)"}` }),
    ...Object.fromEntries(threads.map((offer) => [`:${offer.id}`, `Thread: ${titleOf(offer)}`])),
  };
  function choosePlace(place: string) {
    const id = place.split(":")[1];
    const own = threads.find((offer) => offer.id === id)?.settings;
    change({ thread: id, worktree: place === "worktree", settings: own ?? settings });
  }
  async function save() {
    await call("schedule.save", { ...schedule, when: timingOf(timing) });
    navigate({ view: "schedules" });
  }
  return (
    <>
      <FormDialog
        title={edited ? "Edit schedule" : "New schedule"}
        submitLabel="Save"
        onSubmit={save}
        onClose={onClose}
      >
        <LinesField
          label="Prompt"
          className="field field-lines"
          rows={4}
          required
          data-autofocus
          value={schedule.prompt}
          onChange={({ target }) => change({ prompt: target.value })}
        />
        <div className="schedule-pickers">
          <Pickers
            settings={settings}
            earlier={undefined}
            onChange={(settings) => change({ settings })}
            onAskModel={setModelRequest}
          />
        </div>
        <TextField
          label="Name"
          placeholder="The prompt's first line"
          value={schedule.name}
          onChange={({ target }) => change({ name: target.value })}
        />
        <div className="schedule-fields">
          <SelectField
            label="Project"
            options={Object.fromEntries(projects.map(({ id, name }) => [id, name]))}
            value={project}
            onChoose={(project) => change({ project, thread: undefined })}
          />
          <SelectField
            label="Runs in"
            options={places}
            value={thread ? `:${thread}` : worktree ? "worktree" : "new"}
            onChoose={choosePlace}
          />
        </div>
        <TimingForm fields={timing} onChange={setTiming} />
        <label className="schedule-late">
          <input type="checkbox" checked={!skipLate} onChange={() => change({ skipLate: !skipLate })} />
          <span>
            Make up a missed run
            <span className="dim small">
              Nothing runs while Reins' server is stopped or the computer sleeps. Afterwards the latest missed run
              begins, if it is less than a day late.
            </span>
          </span>
        </label>
      </FormDialog>
      {modelRequest && <ModelChooser {...modelRequest} onClose={() => setModelRequest(undefined)} />}
    </>
  );
}
