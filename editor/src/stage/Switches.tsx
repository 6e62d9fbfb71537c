// What the 3D view shows. The controls are made from the field table of `preview`, so a new switch needs none.
import type { JSX } from "preact";
import { member, type Json, type JsonObject } from "../link/json";
import { fieldOf, fieldsOf, tableOf, type Field } from "../show/schema";
import { choicesOf, helpOf, titleOf } from "../show/titles";
import { Checkbox, Select } from "../ui/Choices";
import { notifyOfFailure } from "../ui/notices";
import { NumberInput } from "../ui/NumberInput";
import { preference } from "../ui/preferences";
import { setEye } from "./eye";

const chosen = preference<JsonObject>("stage.preview", {});

/** The camera's `preview`. What this browser remembers may be from another version. */
export function switchesComponent(): JsonObject {
  return Object.fromEntries(Object.entries(chosen.value).filter(([name]) => fieldOf("preview", name)));
}

function switchValue(name: string): Json | undefined {
  return member(chosen.value, name) ?? fieldOf("preview", name)?.default;
}

/** Says whether the server took it. It needs a <StageView> on the page. */
async function setSwitch(name: string, value: Json): Promise<boolean> {
  const before = switchValue(name);
  chosen.value = { ...chosen.peek(), [name]: value };
  try {
    await setEye({ preview: { [name]: value } });
    return true;
  } catch (failure) {
    chosen.value = { ...chosen.peek(), [name]: before };
    notifyOfFailure(failure);
    return false;
  }
}

export function Switch({ name, field }: { name: string; field: Field }): JSX.Element {
  const [label, value] = [titleOf(name), switchValue(name)];
  const set = (next: Json): Promise<boolean> => setSwitch(name, next);
  return (
    <div class="line" title={helpOf(field)}>
      {field.type === "bool" ? (
        <Checkbox label={label} checked={value === true} onChange={set} />
      ) : (
        <span class="grow">{label}</span>
      )}
      {field.choices && <Select label={label} value={value as string} options={choicesOf(field)} onChange={set} />}
      {typeof value === "number" && (
        <NumberInput
          label={label}
          value={value}
          min={field.min}
          max={field.max}
          step={field.max === 1 ? 0.01 : 1}
          whole={field.type === "integer"}
          unit={field.unit}
          onDrag={set}
          onCommit={set}
        />
      )}
    </div>
  );
}

export function Switches(): JSX.Element {
  return (
    <div class="stage-switches" role="group" aria-label="What the view shows">
      {fieldsOf(tableOf("preview")).map(([name, field]) => (
        <Switch key={name} name={name} field={field} />
      ))}
    </div>
  );
}
