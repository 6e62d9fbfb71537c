/** Says whether the browser allowed it. `navigator.clipboard` is only for HTTPS and loopback, and a rack is neither. */
export function copyText(text: string): boolean {
  const write = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", write, { capture: true });
  const copied = document.execCommand("copy");
  removeEventListener("copy", write, { capture: true });
  return copied;
}
