import { Brain, ClipboardList, MessageCircleQuestion, Pencil } from "lucide-react";
import { Suspense } from "react";
import type { Item } from "../../api/types.gen";
import { AttachmentView } from "../../ui/AttachmentView";
import { IconButton } from "../../ui/Button";
import { CopyButton } from "../../ui/CopyButton";
import { lateTitle } from "../../ui/lateTitle";
import { lazy } from "../../ui/lazy";
import { lazyPart } from "../../ui/lazyPart";
import { usePainted } from "../../ui/usePainted";
import { partComments } from "../changes/commentText";
import { editKey, startEdit, useEdits } from "../fork/open";
import { head } from "../richtext/ansi";
import { Markdown } from "../richtext/Markdown";
import { PinButton } from "../switching/PinButton";
import { Line, type Openable, Toggle } from "./Line";
import { RequestButton } from "./RequestButton";
import { useAwaitsUser, useFeed } from "./scope";

const SentComments = lazyPart(() => import("../changes/SentComments"));

interface Props {
  row: Openable;
  item: Item;
}

/** How much of a long message shows until it is opened. */
const firstLines = 12;

const MessageEditor = lazy(() => import("../fork/MessageEditor"));

export function UserMessage({ row, item, editable }: Props & { editable?: boolean }) {
  const thread = useFeed().id;
  const edit = useEdits((edits) => edits[editKey(thread, item)]);
  const editButton = editable && (
    <IconButton
      icon={Pencil}
      size="small"
      className="on-hover edit-message"
      label="Edit and resend"
      onClick={() => startEdit(thread, item)}
    />
  );
  const { text = "", attachments, at, via } = item;
  const { typed, comments } = partComments(text);
  const start = head(typed, firstLines);
  const long = typed.length > start.length + 200;
  const message = (
    <div className="user-message">
      {attachments && (
        <div className="user-attachments">
          {!text && editButton}
          {!text && <PinButton item={item} />}
          {attachments.map((attachment) => (
            <AttachmentView key={attachment.id} attachment={attachment} />
          ))}
        </div>
      )}
      {text && (
        <div className="user-text">
          <CopyButton className="on-hover" label="Copy message" text={text} />
          {editButton}
          <PinButton item={item} />
          <div className="bubble card" onPointerEnter={lateTitle(() => new Date(at).toLocaleString())}>
            {via && <p className="dim small">{via}</p>}
            <p>
              {!via && <span className="visually-hidden">You: </span>}
              {long && !row.open ? `${start.trimEnd()}…` : typed}
            </p>
            {long && (
              <Toggle row={row} className="accent small">
                {row.open ? "Show less" : "Show all"}
              </Toggle>
            )}
            <Suspense>{comments.length > 0 && <SentComments comments={comments} />}</Suspense>
          </div>
        </div>
      )}
    </div>
  );
  if (!edit?.open) return message;
  return (
    <Suspense fallback={message}>
      <MessageEditor item={item} edit={edit} />
    </Suspense>
  );
}

/** One part of what the agent says. The answer that ends a turn can be copied whole. */
export function Reply({ item, part, last }: { item: Item; part: number; last: boolean }) {
  const { text = "", streaming, folds, parent } = item;
  // The list takes a row it has not measured for one line, and so asks for dozens of parts where one fills the
  // screen. A part that is known to be tall shows only its rough height until the list has dropped the others.
  if (!usePainted(last)) return <div className="reply-to-come" />;
  return (
    <div className="reply" data-last={last || undefined}>
      <Markdown text={text} part={part} />
      {last && !streaming && !folds && !parent && <CopyButton className="on-hover" label="Copy reply" text={text} />}
      {last && !streaming && <RequestButton className="on-hover reply-request" item={item} />}
      {last && !streaming && <PinButton item={item} />}
    </div>
  );
}

export function Reasoning({ row, item: { text = "", streaming } }: Props) {
  const gist = head(text.slice(0, 400).trimStart(), 1).replace(/^#+ |\*\*|`/g, "");
  return (
    <>
      <Line opens={row} icon={<Brain />} className="dim">
        <span>{streaming ? "Thinking" : "Thought"}</span>{" "}
        {!row.open && <span className="grow truncate gist">{gist}</span>}
      </Line>
      {row.open && (
        <div className="under-line reasoning">
          <Markdown text={text} />
        </div>
      )}
    </>
  );
}

/** While a plan waits for an answer, the request shows it. */
export function Plan({ item }: { item: Item }) {
  const { text = "" } = item;
  if (useAwaitsUser(item)) {
    return (
      <Line icon={<ClipboardList className="ask" />}>
        <b>Plan</b> <span className="grow" /> <span className="ask">needs your answer</span>
      </Line>
    );
  }
  return (
    <div className="plan card">
      <div className="code-head">
        <ClipboardList />
        <span className="code-title">Plan</span>
        <PinButton item={item} quiet={false} />
        <CopyButton label="Copy plan" text={text} />
      </div>
      <Markdown text={text} />
    </div>
  );
}

export function Questions({ item }: { item: Item }) {
  const waiting = useAwaitsUser(item);
  return item.questions?.map(({ text, answer }) => (
    <div key={text} className="answered">
      <Line icon={<MessageCircleQuestion className={waiting ? "ask" : "dim"} />} className="wraps">
        <span className="grow">{text}</span> {waiting && <span className="ask">needs your answer</span>}
      </Line>
      {!waiting && (
        <p className="under-line">
          {answer?.length ? <b>{answer.join(", ")}</b> : <span className="dim">Not answered</span>}
        </p>
      )}
    </div>
  ));
}
