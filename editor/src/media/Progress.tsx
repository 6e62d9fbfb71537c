import { X } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../ui/Button";
import { bytesLabel } from "./facts";
import { transfers, type Transfer } from "./transfers";

function Progress({ transfer }: { transfer: Transfer }): JSX.Element {
  const { title, bytes, sentBytes } = transfer;
  return (
    <div class="transfer line">
      <span class="grow clipped">{title}</span>
      <span class="dim">
        {bytesLabel(sentBytes.value)} of {bytesLabel(bytes)}
      </span>
      <Button icon={X} label={`Cancel importing ${title}`} onClick={() => transfer.cancel()} />
      <progress aria-label={`Importing ${title}`} value={sentBytes.value} max={bytes || 1} />
    </div>
  );
}

export function Transfers(): JSX.Element {
  return (
    <div class="transfers">
      {transfers.value.map((transfer, at) => (
        <Progress key={at} transfer={transfer} />
      ))}
    </div>
  );
}
