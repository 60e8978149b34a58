import { memo, useMemo } from "react";
import { type Block, blockLimit, restOfCode, splitBlocks } from "./blocks";
import { CodeBlock } from "./CodeBlock";
import { parseMarkdown } from "./parseMarkdown";
import { Tokens } from "./Tokens";
import "./markdown.css";

interface Props {
  text: string;
  /** Shows only the blocks that begin in this stretch of `blockLimit` characters. */
  part?: number;
}

/** Untrusted Markdown. As the text grows, only its last block is parsed and rendered again. */
export const Markdown = memo(function Markdown({ text, part }: Props) {
  const blocks = splitBlocks(text);
  const definitions = blocks.reduce((all, block) => (all.length < blockLimit ? all + block.definitions : all), "");
  const shown = (block: Block) => part === undefined || Math.floor(block.start / blockLimit) === part;
  return (
    <div className="markdown">
      {blocks.flatMap((block, index) => {
        if (!shown(block)) return [];
        const source = block.lead + block.source;
        const cutAfter = blocks[index + 1]?.inCode;
        return (
          <BlockView
            key={block.start}
            source={definitions && source.includes("]") ? `${definitions}\n${source}` : source}
            cutBefore={block.inCode}
            rest={cutAfter ? () => restOfCode(blocks, index + 1) : undefined}
          />
        );
      })}
    </div>
  );
});

interface BlockProps {
  source: string;
  /** Whether it begins in the middle of a code block. */
  cutBefore: boolean;
  /** If it ends in the middle of a code block, returns the rest of that code. */
  rest: (() => string) | undefined;
}

const BlockView = memo(function BlockView({ source, cutBefore, rest }: BlockProps) {
  const tokens = useMemo(
    () => parseMarkdown(source).filter((token) => token.type !== "def" && token.type !== "space"),
    [source],
  );
  return tokens.map((token, index) => {
    const key = index;
    if (token.type !== "code") return <Tokens key={key} tokens={[token]} />;
    const cuts = { continued: cutBefore && index === 0, rest: index === tokens.length - 1 ? rest : undefined };
    return <CodeBlock key={key} code={token.text} fence={token.lang} {...cuts} />;
  });
});
