// Every kind of layer: the schema's sources, moves, and the show's templates.
import {
  Blend,
  Film,
  Grid3x3,
  Image,
  LayoutTemplate,
  Move3d,
  Puzzle,
  Sparkles,
  Square,
  Type,
  Video,
  Waves,
} from "lucide-preact";
import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { templates, useTemplates } from "../properties/model/templates";
import { peekEntity, SHOW, valueOf, type Components } from "../show/entities";
import { carryRecipes, type LayerRecipe } from "../show/recipes";
import { closureOf, kindsOf, tableOf } from "../show/schema";
import { selection } from "../show/selection";
import { helpOf, titleOf } from "../show/titles";
import { addLayers } from "../timeline/adding";
import { SearchList } from "../ui/SearchList";
import { chooseFile } from "./browse";
import { recipeFor } from "./upload";

interface LayerKind {
  title: string;
  help: string;
  icon: LucideIcon;
  recipe: () => LayerRecipe;
}

const ROW_HEIGHT = 38;
const FIRST_TEXT = { text: { text: "Title" } };

// These come first, in this order. Any other source follows, so a plugin's needs no line here.
const ICONS = new Map<string, LucideIcon>(
  Object.entries({
    text: Type,
    solid: Square,
    clip: Film,
    gradient: Blend,
    noise: Waves,
    grid: Grid3x3,
    input: Video,
    picture: Image,
  }),
);

function sourceKind(component: string): LayerKind {
  const isShader = component.startsWith("isf.");
  return {
    title: titleOf(component) + (isShader ? " (shader)" : ""),
    help: helpOf(tableOf(component)),
    icon: ICONS.get(component) ?? (isShader ? Sparkles : Puzzle),
    recipe: () => ({
      name: component.slice(component.indexOf(".") + 1),
      components: component === "text" ? FIRST_TEXT : { [component]: {} },
    }),
  };
}

function moveRecipe(): LayerRecipe {
  const target = selection.peek().find((id) => {
    const kinds = peekEntity(id)?.kinds;
    return kinds?.has("transform") && !kinds.has("layer");
  });
  return { name: target ? `move ${target}` : "move", components: { animate: { target } } };
}

function templateKind(name: string, components: Components): LayerKind {
  const isBlank = components.text && !components.text.text && !components.keys?.["text/text"];
  return {
    title: `${name} (template)`,
    help: Object.keys(components).map(titleOf).join(", "),
    icon: LayoutTemplate,
    recipe: () => ({ name, components: { from: { template: name }, ...(isBlank ? FIRST_TEXT : {}) } }),
  };
}

function layerKinds(withTemplates: boolean): LayerKind[] {
  const sources = kindsOf("source");
  const known = [...ICONS.keys()].filter((each) => sources.includes(each));
  return [
    ...[...new Set([...known, ...sources])].map(sourceKind),
    { title: "Move", help: "Moves something on the stage.", icon: Move3d, recipe: moveRecipe },
    ...Object.entries(withTemplates ? templates.value : {})
      .filter(([, components]) => closureOf(Object.keys(components)).has("layer"))
      .map(([name, components]) => templateKind(name, components)),
  ];
}

async function add(kind: LayerKind): Promise<void> {
  let recipe: LayerRecipe | undefined = kind.recipe();
  if (recipe.components.clip) recipe = recipeFor((await chooseFile("media")) ?? "");
  if (recipe) await addLayers([recipe]);
}

export function Palette(): JSX.Element {
  const [chosen, setChosen] = useState<readonly string[]>([]);
  const hasTemplates = !!valueOf<string[] | null>(SHOW, "templates", "files")?.length;
  useTemplates(hasTemplates);
  return (
    <SearchList
      label="Kinds of layer"
      searchLabel="Search layers"
      items={layerKinds(hasTemplates)}
      rowHeight={ROW_HEIGHT}
      nameOf={({ title }) => title}
      wordsOf={({ help }) => help}
      chosen={chosen}
      onChoose={setChosen}
      onOpen={([kind]) => kind && add(kind)}
      onDrag={(event, kinds) =>
        carryRecipes(
          event,
          kinds.map((kind) => kind.recipe()),
        )
      }
    >
      {({ title, help, icon: Icon }) => (
        <div class="layer-kind" title={`${help}\nDrag it onto the timeline, or double-click it.`}>
          <div class="poster">
            <Icon aria-hidden />
          </div>
          <div class="grow">
            <div class="file-name clipped">{title}</div>
            <div class="clipped">{help}</div>
          </div>
        </div>
      )}
    </SearchList>
  );
}
