// A predicate that is defined by a formula: its facts in a trace, and formulas with the definition in its place.
import { InputError } from "../errors.ts";
import { isSubtype, type Vocabulary } from "./dataset.ts";
import { openSpans } from "./evaluate.ts";
import { type Argument, type Atom, type Binder, binary, type Formula, quantified } from "./formula.ts";
import { shortest } from "./lasso.ts";
import { bindersOf, mapBinders, mapChildren, withArguments } from "./structure.ts";
import { type Fact, objectsOf, type Relation, type Trace } from "./trace.ts";
import { unrolledFor } from "./unrolling.ts";

/** Of one predicate in one trace. */
const MAX_TUPLES = 1_000_000;
/** Definitions that use earlier ones twice double in size. */
const MAX_WRITTEN_NODES = 100_000;

export interface Definition {
  readonly name: string;
  readonly parameters: readonly Binder[];
  readonly body: Formula;
}

export function relationOf({ parameters, body }: Definition, trace: Trace): Relation {
  const domains = parameters.map(({ type }) => objectsOf(trace, type));
  const tuples = domains.reduce((count, { length }) => count * length, 1);
  if (tuples > MAX_TUPLES) {
    const [needed, limit] = [tuples, MAX_TUPLES].map((number) => number.toLocaleString("en"));
    throw new InputError(`the parameters take ${needed} tuples of objects; the limit is ${limit}`, {
      file: trace.name,
    });
  }
  const spansOf = openSpans(body, trace, parameters);
  const facts: Fact[] = [];
  const visit = (args: readonly number[]): void => {
    if (args.length < domains.length) for (const object of domains[args.length]) visit([...args, object]);
    else {
      const spans = spansOf([...args]);
      // A proposition keeps its one fact even if that never holds.
      if (spans.length > 0 || args.length === 0) facts.push({ args, spans });
    }
  };
  visit([]);
  return facts;
}

/** The trace with the facts of one more predicate. */
export function withFactsOf(definition: Definition, trace: Trace): Trace {
  const spelled = unrolledFor(definition.body, trace);
  const state = new Map(spelled.relations.state).set(definition.name, relationOf(definition, trace));
  return shortest({ ...spelled, relations: { ...spelled.relations, state } });
}

/** The variables that are bound around a place in the written-out formula, and what the names there stand for. */
interface Scope {
  readonly types: ReadonlyMap<string, string>;
  readonly meanings: ReadonlyMap<string, Argument>;
}

/** Binds a variable under a name that captures nothing. */
function bind({ variable, type }: Binder, { types, meanings }: Scope): [Binder, Scope] {
  let name = variable;
  for (let suffix = 1; types.has(name); suffix++) name = `${variable}${suffix}`;
  const meaning: Argument = { kind: "variable", name };
  return [
    { variable: name, type },
    { types: new Map(types).set(name, type), meanings: new Map(meanings).set(variable, meaning) },
  ];
}

/** The same formula without these predicates. A vocabulary spares the test of a variable's type where it is a subtype. */
export function writtenOut(whole: Formula, definitions: readonly Definition[], vocabulary?: Vocabulary): Formula {
  if (definitions.length === 0) return whole;
  let nodes = 0;
  const fits = (type: string, wanted: string): boolean =>
    type === wanted || wanted === "object" || (vocabulary !== undefined && isSubtype(vocabulary, type, wanted));

  const instance = ({ name, args }: Atom, index: number, outer: Scope): Formula => {
    const { parameters, body } = definitions[index];
    if (args.length !== parameters.length) throw new InputError(`${name} has another number of parameters`);
    const from = (place: number, scope: Scope): Formula => {
      if (place === args.length) return write(body, scope, index);
      const [argument, parameter] = [args[place], parameters[place]];
      const type = argument.kind === "variable" ? outer.types.get(argument.name) : undefined;
      if (argument.kind !== "wildcard" && fits(type ?? parameter.type, parameter.type)) {
        return from(place + 1, { ...scope, meanings: new Map(scope.meanings).set(parameter.variable, argument) });
      }
      // `_` is some object of the parameter's type, and the atom is false of the objects of other types.
      const [{ variable }, inner] = bind(parameter, scope);
      const rest = from(place + 1, inner);
      const isArgument: Formula = { kind: "equality", left: { kind: "variable", name: variable }, right: argument };
      const guarded = argument.kind === "wildcard" ? rest : binary("&", isArgument, rest);
      return quantified("exists", variable, parameter.type, guarded);
    };
    return from(0, { types: outer.types, meanings: new Map() });
  };

  /** Only the first `known` definitions count, so that none can use itself. */
  const write = (formula: Formula, scope: Scope, known: number): Formula => {
    if (++nodes > MAX_WRITTEN_NODES) {
      const limit = MAX_WRITTEN_NODES.toLocaleString("en");
      throw new InputError(`with its predicates written out, the formula has more than ${limit} parts, the limit`);
    }
    const node = withArguments(formula, scope.meanings);
    if (node.kind === "atom") {
      const index = node.source === "state" ? definitions.findIndex(({ name }) => name === node.name) : -1;
      return index >= 0 && index < known ? instance(node, index, scope) : node;
    }
    const binders = bindersOf(node);
    return mapChildren(
      mapBinders(node, (binder) => bind(binder, scope)[0]),
      (child, i) => write(child, binders[i] ? bind(binders[i], scope)[1] : scope, known),
    );
  };
  return write(whole, { types: new Map(), meanings: new Map() }, definitions.length);
}
