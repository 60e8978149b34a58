import { useState } from "react";
import type { FileContent } from "../../api/types.gen";
import { formatBytes } from "../../ui/format";
import { ProblemView } from "../../ui/ProblemView";
import { type Loaded, useReview } from "./review";

/** A file that has no lines to show: its images, or why not. */
export function NoLines({ loaded: { file, content, problem } }: { loaded: Loaded }) {
  const review = useReview();
  if (!content) {
    return (
      <div className="review-note">
        {problem && <ProblemView problem={problem} onRetry={() => review.load(file)} />}
      </div>
    );
  }
  const { oldImage, newImage, oldSize, newSize } = content;
  if (oldImage || newImage) {
    return (
      <div className="review-images">
        {oldImage && <Picture label="Before" source={oldImage} size={oldSize} />}
        {newImage && <Picture label={review.scope === "file" ? "Image" : "After"} source={newImage} size={newSize} />}
      </div>
    );
  }
  const sizes = [file.old && formatBytes(oldSize), file.new && formatBytes(newSize)].filter(Boolean).join(" → ");
  return <p className="review-note dim">{reasonOf(content, sizes)}</p>;
}

function reasonOf({ tooLarge, binary, oldSize, newSize }: FileContent, sizes: string): string {
  if (tooLarge) return `Too large to show: ${sizes}`;
  if (binary) return `Binary file: ${sizes}`;
  return oldSize + newSize === 0 ? "The file is empty." : "The content is the same.";
}

function Picture({ label, source, size }: { label: string; source: string; size: number }) {
  const [measures, setMeasures] = useState("");
  return (
    <figure>
      <figcaption className="dim small">{[label, measures, formatBytes(size)].filter(Boolean).join(" · ")}</figcaption>
      <img
        src={source}
        alt={label}
        onLoad={({ currentTarget: image }) => setMeasures(`${image.naturalWidth} × ${image.naturalHeight}`)}
      />
    </figure>
  );
}
