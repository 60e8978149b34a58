import { createContext, use } from "react";
import { createStore, useStore } from "zustand";
import { call, newId, problemOf } from "../../api/client";
import type { ChangedFile, ChangeScope, Comment, FileContent, Problem } from "../../api/types.gen";
import type { OpenDraft } from "../composer/draft";
import { type PatchLine, parsePatch } from "../richtext/patch";
import type { Range } from "../richtext/spans";
import { anchorOf, placeOn } from "./anchors";
import { isWritten } from "./commentText";
import { layOut, type Row } from "./layout";

/** What the server said of a file, as the list then had it. */
export interface Loaded {
  file: ChangedFile;
  content?: FileContent;
  problem?: Problem;
  lines: PatchLine[];
}

interface ReviewState {
  /** By path. One stays on screen until its successor has loaded. */
  loaded: ReadonlyMap<string, Loaded>;
  folded: ReadonlySet<string>;
  revealed: ReadonlyMap<string, readonly Range[]>;
  /** From one index of a file's lines to another, in either order. */
  selection?: { path: string; anchor: number; head: number };
  /** The comment that is being written, and its text before that. */
  editing?: { id: string; before: string };
}

const loadsAtOnce = 3;
const versionOf = (file: ChangedFile) => JSON.stringify([file.old, file.new]);

/** One reading of a scope: the patches that have been on screen, and what the reader has opened and selected. */
export class Review {
  readonly store = createStore<ReviewState>(() => ({ loaded: new Map(), folded: new Set(), revealed: new Map() }));
  private readonly wanted = new Set<{ file: ChangedFile }>();
  private readonly loading = new Set<string>();
  private readonly layouts = new WeakMap<Loaded, { key: string; pieces: Row[][] }>();
  private readonly anchors = new WeakMap<Comment["quote"], { lines: PatchLine[]; index: number }>();

  constructor(
    readonly thread: string,
    readonly scope: ChangeScope | "file",
    readonly draft: OpenDraft,
  ) {}

  /** Loads a file, unless the function that this returns is called before its turn comes. */
  want(file: ChangedFile): () => void {
    const wish = { file };
    this.wanted.add(wish);
    this.loadWanted();
    return () => this.wanted.delete(wish);
  }

  private loadWanted() {
    for (const { file } of this.wanted) {
      const held = this.store.getState().loaded.get(file.path);
      const current = held && (held.problem ? held.file === file : versionOf(held.file) === versionOf(file));
      if (!current && !file.skipped && !this.loading.has(file.path) && this.loading.size < loadsAtOnce)
        void this.load(file);
    }
  }

  async load(file: ChangedFile) {
    const { thread, scope } = this;
    this.loading.add(file.path);
    const reading =
      scope === "file" ? call("file.read", { thread, path: file.path }) : call("changes.file", { thread, scope, file });
    const answer = await reading.then(
      (content) => ({ content, lines: parsePatch(content.patch ?? "") }),
      (error) => ({ problem: problemOf(error), lines: [] }),
    );
    this.loading.delete(file.path);
    this.store.setState(({ loaded }) => ({ loaded: new Map(loaded).set(file.path, { file, ...answer }) }));
    this.loadWanted();
  }

  /** A file's rows. The lines that have comments always show. */
  piecesOf(loaded: Loaded, split: boolean): Row[][] {
    const { file, lines } = loaded;
    const commented = this.draft.content.comments.flatMap((comment): Range[] => {
      const end = comment.path === file.path && lines[this.anchorOf(comment, lines)]?.after;
      return end ? [[end - Math.min(comment.end - comment.start, 60), end + 1]] : [];
    });
    const revealed = [...(this.store.getState().revealed.get(file.path) ?? []), ...commented];
    const options = { split: split && !!file.old && !!file.new, whole: this.scope === "file", revealed };
    const key = JSON.stringify(options);
    let layout = this.layouts.get(loaded);
    if (layout?.key !== key) {
      layout = { key, pieces: layOut(lines, options) };
      this.layouts.set(loaded, layout);
    }
    return layout.pieces;
  }

  anchorOf(comment: Comment, lines: PatchLine[]): number {
    const known = this.anchors.get(comment.quote);
    const index = known?.lines === lines ? known.index : anchorOf(comment, lines);
    this.anchors.set(comment.quote, { lines, index });
    return index;
  }

  reveal(path: string, numbers: Range) {
    this.store.setState(({ revealed }) => ({
      revealed: new Map(revealed).set(path, [...(revealed.get(path) ?? []), numbers]),
    }));
  }

  fold(paths: string[], fold: boolean) {
    const folded = new Set(this.store.getState().folded);
    for (const path of paths) fold ? folded.add(path) : folded.delete(path);
    this.store.setState({ folded });
  }

  select(path: string, head: number, extend: boolean) {
    const { selection } = this.store.getState();
    this.store.setState({
      selection: { path, head, anchor: extend && selection?.path === path ? selection.anchor : head },
    });
  }

  /** Begins a comment on the selection. With `move`, one that is being written there goes to it instead. */
  comment(move: boolean) {
    const { selection, loaded, editing } = this.store.getState();
    if (!selection) return;
    const { path, anchor, head } = selection;
    const place = placeOn(loaded.get(path)?.lines.slice(Math.min(anchor, head), Math.max(anchor, head) + 1) ?? []);
    const { comments } = this.draft.content;
    const moved = comments.find((other) => move && other.id === editing?.id && other.path === path);
    const comment = { id: newId(), path, text: "", ...moved, ...place };
    this.draft.edit({ comments: [...comments.filter((other) => other !== moved && isWritten(other)), comment] });
    if (!moved) this.store.setState({ editing: { id: comment.id, before: "" } });
  }
}

export const ReviewContext = createContext<Review | undefined>(undefined);

export function useReview(): Review {
  const review = use(ReviewContext);
  if (!review) throw new Error("A change was rendered outside a review.");
  return review;
}

export function useReviewState<T>(selector: (state: ReviewState) => T): T {
  return useStore(useReview().store, selector);
}
