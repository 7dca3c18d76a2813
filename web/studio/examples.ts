// The built-in examples.

import { inlined } from "./dom.js";
import { newEffect, newProject } from "./project.js";
import type { Project } from "./project.js";
import { helper } from "./thread.js";

export interface Example {
  id: string;
  title: string;
  file: string;
  minute: number;
  edits: Partial<Project>;
}

const WINDOWS = "color=ffd84a";

export const FIRST_EXAMPLE: Example = {
  id: "mill",
  title: "The mill",
  file: "mill.png",
  minute: 720,
  edits: {
    autoDay: true,
    effects: [
      newEffect(1, "flow", "color=58a8d4+86d0ea+b9ecf0+eefefc"),
      newEffect(2, "ripple", "at=110:100"),
      newEffect(3, "lit", WINDOWS),
    ],
  },
};

export const EXAMPLES: Example[] = [
  FIRST_EXAMPLE,
  {
    id: "snow",
    title: "Snow at dusk",
    file: "mill.png",
    minute: 1170,
    edits: { autoDay: true, effects: [newEffect(1, "snow", "all"), newEffect(2, "lit", WINDOWS)] },
  },
  { id: "falls", title: "Cycling falls", file: "falls.png", minute: 720, edits: {} },
];

export async function exampleProject(
  { file, edits }: Example,
  fire?: Project["fire"],
): Promise<Project> {
  const picture = await helper.call("describe", file, await inlined(file));
  return { ...newProject(picture, fire), ...edits };
}
