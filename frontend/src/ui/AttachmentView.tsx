import { FileText, ImageOff, X } from "lucide-react";
import { useEffect, useState } from "react";
import { fetchAttachment, useOnline } from "../api/client";
import type { Attachment } from "../api/types.gen";
import { IconButton } from "./Button";
import { Dialog } from "./Dialog";
import { formatBytes } from "./format";
import "./attachment.css";

/** A thumbnail that opens to full size, or a file's name. Its height does not change as it loads. */
export function AttachmentView({ attachment, onRemove }: { attachment: Attachment; onRemove?: () => void }) {
  const { name, size, image, path } = attachment;
  return (
    <div className="attachment">
      {image ? (
        <Thumbnail attachment={attachment} />
      ) : (
        <div className="attachment-file" title={path}>
          <FileText className="dim" />
          <div className="grow">
            <div className="truncate">{name}</div>
            <div className="dim small">{formatBytes(size)}</div>
          </div>
        </div>
      )}
      {onRemove && (
        <IconButton className="attachment-remove" icon={X} size="small" label={`Remove ${name}`} onClick={onRemove} />
      )}
    </div>
  );
}

function Thumbnail({ attachment: { id, name } }: { attachment: Attachment }) {
  const { url, failed } = useImage(id);
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className="attachment-image"
        aria-label={`View ${name}`}
        title={failed ? `${name} could not be loaded` : name}
        disabled={!url}
        onClick={() => setOpen(true)}
      >
        {url ? <img src={url} alt={name} decoding="async" /> : failed && <ImageOff className="dim" />}
      </button>
      {open && (
        <Dialog title={name} size="wide" onClose={() => setOpen(false)}>
          <img className="attachment-full" src={url} alt={name} />
        </Dialog>
      )}
    </>
  );
}

/** An img element cannot send the token, so the bytes are fetched. */
function useImage(id: string) {
  const online = useOnline();
  const [image, setImage] = useState<{ id?: string; url?: string; failed?: boolean }>({});
  const wanted = online && !(image.id === id && image.url);
  useEffect(() => {
    if (!wanted) return;
    let current = true;
    fetchAttachment(id).then(
      (blob) => current && setImage({ id, url: URL.createObjectURL(blob) }),
      () => current && setImage({ id, failed: true }),
    );
    return () => {
      current = false;
    };
  }, [id, wanted]);
  useEffect(() => () => URL.revokeObjectURL(image.url ?? ""), [image.url]);
  return image;
}
