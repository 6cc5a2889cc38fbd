// The engine's table of operations, as `help` gives it.

export interface OptionDeclaration {
  name: string;
  type: "integer" | "boolean" | "choice" | "text" | "object" | "seed" | "map" | "list";
  default: unknown;
  nullable: boolean;
  summary: string;
  least?: number;
  most?: number;
  choices?: string[];
  /** The collectors that take it, if not all do. */
  only_for?: string[];
  /** The keys of each item of a list. */
  items?: OptionDeclaration[];
}

export interface Parameter {
  name: string;
  kind: string;
  optional: boolean;
  choices?: string[];
}

export interface Operation {
  name: string;
  usage: string;
  parameters: Parameter[];
  options: OptionDeclaration[];
  result: string;
  summary: string;
}

export function findOperation(table: Operation[], wanted: unknown): Operation | undefined {
  return table.find(({ name }) => name === wanted);
}

export function findOption(
  options: OptionDeclaration[] | undefined,
  wanted: string | undefined,
): OptionDeclaration | undefined {
  return options?.find(({ name }) => name === wanted);
}

/** The options that an operation takes when its first argument is `first`. */
export function optionsFor({ options }: Operation, first: string): OptionDeclaration[] {
  return options.filter((option) => option.only_for?.includes(first) ?? true);
}
