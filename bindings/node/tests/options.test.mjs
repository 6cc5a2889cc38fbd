// The published types of each method's options agree with the engine's table.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { run } from "heaplab";
import ts from "typescript";

import { camelCase, root } from "./support.mjs";

const [operations, runOptions] = run([["help"], ["help", "run"]]);
const entry = join(root, "build", "npm", "index.d.ts");
const program = ts.createProgram([entry], {
  strict: true,
  module: ts.ModuleKind.NodeNext,
  lib: ["lib.es5.d.ts"],
  types: [],
});
const checker = program.getTypeChecker();
const exported = checker.getExportsOfModule(
  checker.getSymbolAtLocation(program.getSourceFile(entry)),
);

const typeNamed = (name) =>
  checker.getDeclaredTypeOfSymbol(exported.find((symbol) => symbol.name === name));

/** The type of a method's last parameter, in its most general overload. */
function lastParameterOf(method) {
  const overloads = checker
    .getTypeOfSymbol(typeNamed("Heap").getProperty(method))
    .getCallSignatures();
  return checker.getTypeOfSymbol(overloads.at(-1).parameters.at(-1)).getNonNullableType();
}

/** The alternatives in a type, in words. `undefined` and a choice's `string & {}` are left out. */
function alternatives(type) {
  return (type.isUnion() ? type.types : [type])
    .filter((each) => !each.isIntersection() && each !== checker.getUndefinedType())
    .map((each) => {
      if (checker.isArrayType(each)) return "list";
      return each.getStringIndexType() && each.flags & ts.TypeFlags.Object
        ? "map"
        : checker.typeToString(each);
    });
}

function allowedBy({ type, choices, nullable }) {
  const allowed = {
    integer: ["number"],
    boolean: ["false", "true"],
    choice: choices?.map((choice) => `"${choice}"`),
    text: ["string"],
    object: ["string"],
    seed: ["number", "string"],
    map: ["map"],
    list: ["list"],
  }[type];
  return nullable ? [...allowed, "null"] : allowed;
}

function assertAgree(type, options) {
  const names = (list) => list.map(({ name }) => name).sort();
  assert.deepEqual(names(type.getProperties()), names(options));
  for (const option of options) {
    const declared = checker.getTypeOfSymbol(type.getProperty(option.name));
    assert.deepEqual(alternatives(declared).sort(), allowedBy(option).sort(), option.name);
    if (option.items) assertAgree(declared.getNonNullableType().getNumberIndexType(), option.items);
  }
}

for (const { name, parameters, options } of operations) {
  if (options.length === 0 && parameters.at(-1)?.kind !== "options") continue;
  test(`the options of ${name}`, () => assertAgree(lastParameterOf(camelCase(name)), options));
}

test("the options of a run", () => assertAgree(lastParameterOf("runLab"), runOptions));

test("the answer to help has only declared keys", () => {
  const undeclared = (type, value) =>
    Object.keys(value).filter((key) => !typeNamed(type).getProperty(key));
  for (const operation of operations) {
    assert.deepEqual(undeclared("OperationHelp", operation), []);
    for (const option of operation.options) assert.deepEqual(undeclared("OptionHelp", option), []);
  }
});
