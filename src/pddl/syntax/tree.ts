/** A word, as its distance from the start of its piece. Pieces of the same shape can therefore share one tree. */
export type Word = number;

/** The `- type` that follows some entries of a list. */
export interface Typing {
  readonly types: readonly Word[];
}

export type TypedList = readonly (Word | Typing)[];

export interface SignatureNode {
  readonly name: Word;
  readonly parameters: TypedList;
}

export interface AtomNode {
  readonly kind: "atom";
  readonly name: Word;
  readonly args: readonly Word[];
}

export type ExpressionNode =
  | AtomNode
  | { readonly kind: "word"; readonly word: Word }
  | { readonly kind: "arithmetic"; readonly operator: Word; readonly operands: readonly ExpressionNode[] };

export type ConditionNode =
  | AtomNode
  | { readonly kind: "and" | "or" | "not" | "imply"; readonly parts: readonly ConditionNode[] }
  | {
      readonly kind: "forall" | "exists";
      readonly variables: TypedList;
      readonly body: ConditionNode;
    }
  | {
      readonly kind: "comparison";
      readonly name: Word;
      readonly left: ExpressionNode;
      readonly right: ExpressionNode;
    };

export type EffectNode =
  | { readonly kind: "and"; readonly parts: readonly EffectNode[] }
  | { readonly kind: "add" | "delete"; readonly atom: AtomNode }
  | { readonly kind: "when"; readonly condition: ConditionNode; readonly body: EffectNode }
  | { readonly kind: "forall"; readonly variables: TypedList; readonly body: EffectNode }
  | { readonly kind: "update"; readonly operator: Word; readonly fluent: AtomNode; readonly value: ExpressionNode };

/** What each start rule of the grammar yields. */
export interface Pieces {
  Heading: Word;
  NameEntry: Word | Typing;
  SignatureEntry: SignatureNode | Typing;
  Variables: TypedList;
  Rule: { readonly head: SignatureNode; readonly body: ConditionNode };
  Fact:
    | AtomNode
    | { readonly kind: "negated"; readonly atom: AtomNode }
    | { readonly kind: "value"; readonly atom: AtomNode; readonly value: Word };
  Condition: ConditionNode;
  Effect: EffectNode;
  Metric: ExpressionNode;
}
