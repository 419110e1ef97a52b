// The numbers that shape answers: changing one can change which formula a run reports, so run the benchmarks after it.
// Sizes of buffers, limits on input and each kernel's count of its own work stay beside their code.

/** The price of size behind `--select general`, in mistakes on average traces. */
export const PRICE = {
  operator: 0.55, // of an operator, among few traces
  quantifier: 0.4, // of a quantifier
  number: 0.2, // of a fitted threshold or bound of a window
  fewTraces: 12, // up to so many traces, these prices hold as they are
  growth: 0.4, // beyond, they grow with this power of the number: there are more chance mistakes to mend
};

/** How work is shared out. One unit of work is about a microsecond on one core. */
export const BUDGET = {
  default: 13_000_000, // about ten seconds on two cores, reading and scoring included
  withObjects: 6_000_000, // in its place where quantifiers are searched: there the later sizes seldom carry over
  leastShare: 1 / 64, // however many labels share the budget, each gets this part of it
  // exact search before combining is first tried; plans need more to get anywhere
  firstRound: {
    score: { propositional: 25_000, quantified: 1_500_000 },
    general: { propositional: 1_000_000, quantified: 10_000_000 },
  },
  firstRoundASecond: 500_000, // the most for that round, for each second of a timeout
  roundGrowth: 8, // each round is so many times as long as the last
  fluentShare: 0.25, // on plans with numeric fluents, the part of a budget that goes to thresholds
  combiningShare: 0.15, // the part of a budget that is kept for combining
  usualOperators: 1_000_000, // for a second search with only those, after a combined separator
  mostCombining: 3_000_000, // the most for one attempt at combining
  leastCombining: 60_000, // the least for one
  scoringAnExample: 600, // kept back, up to half of the budget, for what no unit counts
  idleCombining: 15_000, // with less, it is not tried
  afterFloor: 1_500_000, // what may still go into smaller formulas, and ties, once one of cost 0 is known
};

/** What follows a first separator on lassos. */
export const SHRINKING = {
  work: 600_000, // for trying the parts of a combined one as atoms
  workAPart: 60_000, // the exact search around one of them
  workAnExample: 10, // for adding that atom to a trace
  proofWork: 700_000, // for the exact search below its size, afterwards
  wholeSteps: 12_000, // with up to so many in all, the search for a separator takes no sample first
  tieWork: 300_000, // for combining one with fewer atoms
};

/** When a default search ends before its budget does. */
export const PATIENCE = {
  firstRound: 150_000, // of exact search and combining
  least: 500_000, // the work that it does in any case, if a larger formula can still win
  share: 1 / 10, // or this part of its budget
  shareOnFewTraces: 1 / 3, // the same where an operator is priced at less than one mistake
  realGain: 0.5, // in prices of an operator: a smaller gain counts as none
  growth: 2, // after a real gain it goes on to this many times the work so far
  leap: 0.3, // a size that mends this share of the mistakes is followed by the next
  afterFloor: 300_000, // for smaller formulas, and ties, once the exact search has one of cost 0
};

/** What `learn` does beside its engine's search: the terms, and the cross-validation. */
export const LEARN = {
  maxTerms: 16, // in the scorecard, by default
  mostRows: 2000, // terms are learned from at most this many traces
  termsTime: 0.5, // the share of a timeout that they may take
  folds: 5, // by default
  validationShare: 0.5, // the folds' searches together get this share of the main search's work, or time
  mostInAFold: 10_000, // about so many traces at most are learned from when a fold is held out
  enoughHeldOut: 200, // no further fold is held out once the estimate is as precise as one from this many traces
  fewestForScorecard: 16, // fewer traces cannot show that a scorecard is better, so the formulas are used
  asGood: 0.03, // a single formula is chosen unless the scorecard is better by more than this
  starvedErrors: 2, // a fold that fits its own traces worse than the pick, by so many standard errors, lacked work
  mostSpentFolds: 2, // no further fold is held out once so many have each spent a whole budget
  shuffles: 2000, // of the labels, for the p-value
  significance: 0.02, // the highest significant p-value; below the usual 0.05, since folds share training traces
};

/** The further searches behind `--top`. */
export const TOP = {
  searchesEach: 2, // at most so many for each further explanation, since some find nothing new
  fewestShares: 8, // the default budget is cut into at least so many shares, one for each search
  time: 1 / 3, // the share of a timeout that is kept for them
};

/** When the length, the goal or the initial state is said to give the label away. */
export const GIVEAWAY = {
  accuracy: 0.9, // the balanced accuracy that a rule on it must reach
  luck: 0.01, // the most for the chance that one of its kind's rules on the goal or initial state does as well by luck
  plansAsOne: 5, // so many plans of one problem and class are one piece of evidence
  mostTraces: 1000, // of each class, to find the rule on
  mostFacts: 50_000, // of the goals, and of the initial states, that are read one by one
};

/** The exact search without bounds, and the sample that it takes of large data. */
export const EXACT = {
  usualQuantifiers: 2, // a proof covers at least so many
  handicap: 8, // a further quantifier seldom pays, so its work counts this many times
  overrun: 2, // a cell may take this many times its share of what is left before it is stopped
  planningShare: 0.1, // of what is left, the most for planning the cells of a further quantifier
  sampleTies: 3, // ties that a sample offers: each is scored on all the traces
  sampleBits: 4_000_000, // the most bits in a sample's tables over its two largest types
  fewestExamples: 24, // in a sample, whatever their bits
  mostExamples: 25_000, // in a sample, however few their bits
  mostSteps: 100_000, // a longer trace is only searched abridged
  mostAdded: 8, // counterexamples that join the sample at a time
};

/** The search of large data on small stand-ins: samples of its traces, of their steps and of its propositions. */
export const SCOUTING = {
  wholeExamples: 512, // more are sampled
  firstExamples: 256, // in the first sample; each further one is twice as large
  shareBeforeScore: 1 / 3, // of the budget, unless the pick is the general one
  stageShare: 0.6, // of the work that is left, for one stand-in
  leastWork: 200_000, // with less left, no further one is begun
  finalists: 3, // formulas from a stand-in that are tried on all the data, beside the front below them
  panel: 10_000, // the most examples on which they are tried at first
  fewMistakes: 20, // with fewer among those, they are tried on all
  proofWork: 400_000, // for the exact search of the data itself, afterwards
  wholeAtoms: 10, // more propositions are screened
  screenedAtoms: 5, // those that pass, with the ones of the best formula so far
  newAtoms: 2, // the fewest that pass beside those
  wholeSteps: 4000, // longer traces are abridged
  endSteps: 256, // kept at either end
  rareEvents: 8, // kept of each kind: rare changes of a fact, and rare runs of one, two and three states
  seamReach: 32, // how many steps are looked through on either side of a cut for a place where they match
};

/** Enumeration, and its estimates of work. */
export const ENUMERATE = {
  ties: 12, // equally cheap formulas that each unit hands to the general pick
  shardWork: 400_000, // shards repeat some work, so their number grows only with the root of a cell's work over this
  firstStage: 0.7, // the sieve's first traces weigh at least this part of the bound, on each side
  stageGrowth: 1.4, // each further stage multiplies the part of a table that is made
  wiredAfter: 12, // batches of operands that the sieve's roots try before their folds are merged into a circuit
  mostShards: 256, // of one cell
  firstNovelty: 0.4, // the typical share of candidates with a new table
  survival: 0.2, // the typical share of pairs that survive the one-sided bounds
};

/** MaxSAT over chains. */
export const MAXSAT = {
  blindSpotWork: 100, // for finding choices that cannot beat the bound, times the square root of a chain's fillings
  mostBlindSpotWork: 300_000, // the most for that, however many they are
};

/** Boolean combinations: the pool of features, drafts that may err, and covers that may not. */
export const COMBINE = {
  quantifiers: 2, // the most in a feature
  mostNodes: 2000, // keeps a separator shallow enough to be parsed again
  fewNodes: 12, // a separator this small belongs on the front even if the general pick will pass it over
  shortlist: 16, // literals among which MaxSAT chooses
  coverWidth: 8, // the widest beam of covers
  coverOverrun: 20, // times the planned work for the first cover: a large separator is better than none
  patience: 6, // a partial cover is dropped if one this many nodes smaller left no more to do
  leaningNodes: 30, // when the literal that leans most to one class is chosen, one of so many nodes must be twice as good as an atom
  groups: 3, // conjunctions in the disjunction that MaxSAT chooses, or the reverse
  featureSize: 8, // the most operators in an enumerated feature
  buildShare: 1 / 12, // of a pool's work, for building features; the rest goes into their verdicts
  untilShare: 1 / 5, // of a pool's work, for nested untils
  longestShift: 300, // the most `X` in front of a feature
  mostFeatures: 400_000, // in the pool
  featuresAWork: 2, // and the most for each unit of work
  draftLiterals: 4, // the most in a draft
  draftWidth: 6, // the beam of drafts
  operatorsANode: 0.5, // turns nodes into operators, which have a price
  beamOverrun: 4, // times its planned work, at which a beam of directed formulas or nested untils ends
  patternLetters: 64, // the most in a directed formula
  patternWidth: 2000, // their widest beam
  patternDepth: 5, // how many generations a full beam of them typically lasts
  untilLetters: 24, // the most in a nested until
  untilWidth: 200, // their widest beam
  untilDepth: 8, // how many generations a full beam of them typically lasts
};

/** The thresholds and windows that are proposed to engines with a finite language, and the placing of any threshold. */
export const THRESHOLDS = {
  most: 12, // thresholds proposed
  first: 4, // so many of the best without a window, and as many with one, come before the others
  usefulCost: 0.9, // the most for a lone threshold, as a share of the cost of the better of `true` and `false`
  levelsASpread: 20, // of two thresholds that are closer than this part of the spread, one is enough
  mostWindows: 4, // windows proposed
  timeParts: 6, // their bounds cut the usual trace into at most so many parts
  timedSignals: 6, // that are tried in them
  mostConjuncts: 3, // thresholds fitted together
  sample: { fewest: 40, most: 2000, mostInWindows: 500, values: 4_000_000 }, // examples looked at, and their values
  guardQuantiles: [0.1, 0.3, 0.5, 0.7, 0.9], // levels at which one number is tried as the condition of a fluent
  mostPairs: 600, // of such a condition and a fluent
  refinedPairs: 6, // the best of them, whose two thresholds are then fitted in turn
  refinings: 4, // turns of that
  mostCells: 400_000, // steps, for each tuple of objects, beyond which fluents of several objects are left out
  tilt: 4, // a first conjunct should keep the positives, so they weigh this many times more
  bitsAnError: 6, // the bits of margin around a threshold that are worth one error
  manyErrors: 10, // among so many, one more is worth half as much
  openGap: 1 / 16, // the width, in spreads, of the gap beyond the last finite value
  noMargin: 1 / 500, // in a gap of fewer spreads, the threshold may be an example's value
};

/** The description length by which the `stl` engine compares formulas. */
export const BITS = {
  operator: 2, // to state an operator
  bound: 1, // to state that a window has a bound, beside its value
  marginEmphasis: 2, // a wide margin says more about unseen traces than the precision that it saves
  noise: 80, // a prior that most labels are right, per share of wrong ones; else no formula pays on a few traces
  scoreEmphasis: 50, // with `--select score` or a tolerance, errors count this many times
  slimMargin: 2, // the fewest that margins take in practice
  slight: 0.01, // a change must save this much to count as one
  clearlyWorse: 12, // a window moves no further once it has lost this much
};

/** The search of the `stl` engine. */
export const STL = {
  sample: { fewest: 60, most: 2000, steps: 400_000, values: 6_000_000, work: 0.6 }, // shapes are searched on it
  patience: 2, // steps in a row that may bring nothing
  mostSteps: 40, // of growth
  lopsided: 0.25, // with a smaller share of the weight on one side, no single clause may beat a constant
  suggestions: 4, // clauses tried in each vacancy
  width: 4, // of the beam
  tilt: 5, // how much more the side that an opener must keep weighs than the other
  inner: { members: 2, sources: 8, steps: 2_000_000 }, // the best members grow within a clause, by a few sources or as many as have so many steps
  nestedSources: 3, // of those, the ones also tried under a further F or G
  polishRounds: 8, // the most rounds of moving windows and dropping parts
  mostEmpty: 0.05, // no window is tried that is empty on more than this share of a class
  valuesAWork: 400, // about how many values one core reads in a unit of work
  mostEntries: 4_000_000, // in each part of the table of clauses
  mostReads: 300_000_000, // values read to build such a part
  levels: 7, // at which a signal is tried as the guard of another
  tail: 0.02, // the share of its values beyond the first of those levels, and beyond the last
  mostPaired: 16, // sources in clauses over two of them
  pairedShares: [0.03, 0.15], // the lengths of their inner windows, as shares of the usual trace
  telling: 32, // the best clauses over one source, by which the sources are ranked
  // Grids of outer windows, and lengths of inner ones. The first that fits is taken, or else the last.
  timeDetails: [
    { parts: 24, nestedParts: 10, shares: [0.01, 0.04, 0.1, 0.2] },
    { parts: 12, nestedParts: 6, shares: [0.01, 0.04, 0.15] },
    { parts: 10, nestedParts: 4, shares: [0.02, 0.1] },
    { parts: 5, nestedParts: 2, shares: [0.05] },
    { parts: 2, nestedParts: 1, shares: [] },
  ],
  reserve: { afterTable: 0.5, afterEven: 0.3 }, // of the budget is left after the table, and after a search with even sides
  finalists: 3, // formulas from the sample that are fitted to all the data
};

/** Comparisons of a fluent with a multiple of another number. */
export const SLOPES = {
  mostNumbers: 8, // of which each may be compared with a multiple of another
  first: [0.13, 0.3, 0.65, 1.4, 3.2], // slopes tried at first, as shares of the ratio of the two spreads, rounded up
  steps: [0.01, 0.03, 0.08, 0.2, 0.5], // by which a slope then moves, as shares of it
};

/** The pool of terms on signals. */
export const SIGNAL_TERMS = {
  quantiles: [0.08, 0.25, 0.5, 0.75, 0.92], // a share has a threshold near each of these quantiles of its series
  sampleSize: 1000, // of the values from which those are read
  noise: 1e-6, // a term that varies by less than this share of its series' range shows only rounding
  levels: 2, // windows are halved this often
  fineLevels: 4, // and this often for the mean of a signal or of its changes
  levelComplexity: 3, // what each halving adds to a term's complexity
  levelRank: 1.5, // and to the rank of its series, where there is no room for all terms
  pairedSignals: 12, // with more signals, no two are combined, here or in a warning
  mostTerms: 12_000, // in the pool
  mostValues: 4_000_000, // of all its terms on all traces
  mostStates: 8_000_000, // of all the series that are computed
  leastSeries: 3, // for each signal, however many states that takes
};

/** The pool of terms on plans and propositional traces. A term's complexity is about the number of its operators. */
export const PLAN_TERMS = {
  mostTerms: 2000, // in the pool; the simplest are kept
  mostValues: 12_000_000, // of all its terms on all traces
  mostComplexity: 10, // of a term, with the next four added
  rarity: 5, // a share of few steps is noisy: this is added, times the mean of 1 / (1 + steps) over the traces
  drift: 3, // added, times the squared correlation of a term with the size of the problem
  crispComplexity: 2, // added to a crisp form: on larger problems F tends to hold always, and G never
  countComplexity: 2, // added to a count, which grows with the problem
  variantComplexity: 4.5, // shares this simple also come as a share of all states, and in their crisp forms
  mergedActions: 4, // the most actions with like parameters that are also taken as one, such as up and down
  neighbourShare: 0.1, // steps beside a given action get terms if they, and the other steps, are this share of all
  work: 15_000_000, // in steps looked at
  conditionShare: 1 / 8, // the most of the work that one condition may take
  mostAssignments: 10_000_000, // of objects to a term's variables, over all traces
};

/** Rules with a quantifier under a temporal operator. Work is in steps looked at. */
export const NESTED_RULES = {
  mostTraces: 400, // are screened
  mostSteps: 20_000, // in those traces
  conditionWork: 3_000_000, // for working out where the conditions hold
  tableWork: 3_000_000, // for reading them off at the steps of all events
  furtherWork: 1_000_000, // for the further literals of one promising event
  mostLabels: 2, // more labels share the time, so their screen is brief unless --atoms names it
  manyLabels: 8, // more also share the traces, and a fold screens only those for which a rule was proposed
  fewestTraces: 48, // for one label, however many there are
  mostEvents: 32, // of each kind
  promisingEvents: 5, // get further literals while the best rule is a near miss; otherwise one does
  factsAState: 1.5, // a predicate serves as an event if on average at most so many of its facts hold at once
  conditionPrice: 0.5, // the pick counts a quantified condition of two atoms as one atom and so many operators
  flawless: 1, // and takes off so many for a rule without a mistake
  fewestForAtoms: 40, // with fewer traces it counts all that is written
  guards: 12, // so many plain atoms are tried beside every other literal of an event
  leaders: 6, // and so many of the other literals
  grown: 16, // so many pairs of literals are tried with a third
  lastingMistake: 3, // in choosing them, a mistake that a third cannot mend counts so many times more
  promisingCost: 0.6, // of a rule worth improving, as a share of the cost of the better of `true` and `false`
  mostCost: 0.3, // of a rule that is proposed, likewise
  nearCost: 0.15, // of a near miss, likewise
  earlyMistakes: 3, // a rule is given up once it has made this many mistakes
  mistakeRate: 0.15, // and this many more for each trace looked at
};

/** The choice of single comparisons from a pool. Their merit is at most 1. */
export const COMPARISONS = {
  shortlist: 96, // cuts are tried on so many terms, those that correlate best with the label
  mostSorted: 1_000_000, // or on fewer, if they have more values than this
  bitsPerMistake: 3, // the margin that one mistake on an average trace is worth
  correlationShare: 0.5, // the part of the merit that comes from correlation, and not from the cut
  complexityPrice: 0.02, // the merit that a unit of complexity costs
  fewTraces: 30, // among more, chance does less, and that price falls with the root of their number
  operators: 3, // the choice of a term and a cut fits chance about as well as a formula of this size
  roundabout: 3, // a formula with this many operators more is just a long way to say a comparison
};

/** The fitting of a scorecard. Each ridge penalty is divided by the number of traces. */
export const SCORECARD = {
  mostClassWeight: 3, // a class weighs as the root of its size, but at most so many times as much as the smallest
  selectionRidge: 50, // while terms are chosen: how noisy each is taken to be
  pointsRidge: 10, // while points are fitted
  planNoise: 2.5, // both are multiplied by this on plans, whose terms also vary with the problem
  sharpRidge: 0.01, // the ridge penalty for a card of a few terms, which may have to draw a sharp line
  sharpTerms: 3, // the most terms of such a card
  cutCandidates: 64, // among so many of the best terms, the one with the best single cut is its first
  complexityPrice: 0.05, // a term's gain is multiplied by exp(-this x its complexity)
  sameTerm: 0.999, // terms whose correlation is higher count as one
  shorterSizes: [1, 2, 3, 5, 8], // of the cards that are tried against the full one
  evidence: 3.5, // they need labels that hold this many times the bits that it takes to name their terms
  errorShare: 0.65, // one wins with no more errors than the full card, or this share of its cross-validated ones
  folds: 3, // of that cross-validation
  mostFlattery: 50, // it is spared where it would have to show this many more errors than the fit itself
  roundingError: 0.04, // in the log-odds, by rounding a row's points: as bad as having to scale its term
  secondDigit: 0.3, // the price of points of two digits, where that of a scaled term is 1
  iterations: 40, // of L-BFGS
  mostPoints: 99, // of one term
};

/** TLNet. The numbers that users can set are among its options. */
export const TLNET = {
  sample: { steps: 600_000, fewest: 200, most: 4000, mostPlans: 400 }, // of larger data, to train on
  refitSteps: 30, // to learn the weights of a finished formula
  leastFinalWeight: 0.01, // a literal that the formula needs stays visible in it
  mostFeatures: 3000, // quantified features of plans
  featureWork: 8_000_000, // the most for evaluating them, counted in assignments of objects
  workATrace: 8, // what a trace adds to that, beside its assignments
  planFeatures: 32, // the simplest features of plans, which a network takes if nothing narrows them
  teamSize: 4, // predicates that the filter chooses to complement each other
  partSize: 0.25, // what an operator or quantifier within a predicate adds to its size of 1
  doubtSize: 1e-4, // so small that doubt only decides between formulas that are otherwise equal
  tiePrice: 1e-4, // with `--select score`, size only decides between formulas of equal cost
  operatorsALiteral: 1.5, // a connective, and for about every other literal an F, a G or a negation
  spreadShares: [0.5, 0.25, 0.75], // where in each signal's range further thresholds are offered
  learningRate: 0.2, // of Adam, on the logarithms of the weights
  paperLearningRate: 0.01, // the same in Algorithm 1, on the weights themselves
  decays: [0.8, 0.99], // of Adam's running mean and mean square of the gradient
  batchSize: 96, // traces in a step of training
  evenSteps: 128, // a long trace is thinned to about so many steps for training
  firstSigma: 4, // times `--sigma` at the start: nearly linear operators have few local minima
  closingSigma: 0.6, // times `--sigma` in the last spell before pruning
  zeroShare: 0.01, // a weight counts as zero below this share of the largest in its matrix
  prunedShare: 0.25, // of the weights, in a round of pruning
  stepsARound: 1 / 10, // the share of `--train-steps` that follows each round
  paperPruning: { rounds: 10, weights: 1 }, // for Algorithm 1, where the paper leaves both to the user
  pairable: 24, // repair tries pairs of literals among so many predicates
  mostEdits: 30, // in one repair
  mostLiterals: 16, // repair only cuts down a longer formula: trying every replacement would take too long
};

/** Filling the holes of a template. */
export const TEMPLATES = {
  budgetShare: 0.45, // of the default budget, since the search runs on one core
  afterSeparator: 800_000, // without --max-ops, the work for smaller fillings once one separates, and again for quantified ones
  separatorLead: 1, // who writes a template expects an exact filling, so that may have so many operators more than the general pick
  beam: 24, // fillings of each size that are grown by one operator
  leaders: 6, // those of them that are also grown by two, and have their parts replaced
  lookahead: 2, // how many operators the beam runs ahead of the complete search
  mostSiftedWords: 60_000_000, // the most to evaluate in order to drop the repeats among the bodies of one size
  leastASplit: 10, // the work for each operator in a way to share out a size, even if it gives no new filling
  guessing: 2, // without bounds, fillings with one more quantifier get so many times the work of those without
  smallEnough: 2, // they are not tried once a filling with so few operators separates
  firstRation: 250_000, // with a timeout, the work for each sketch in the first round
  fitting: 0.2, // the part of the work that a template gets whose only holes are numbers
  mostFitting: 40_000_000, // the work for such a template with --max-ops
  fittingEach: 50_000, // for the numbers of each filling, where fillings are tried one by one
  sketches: 16, // settings of the numbers for which the formulas are searched
  refits: 3, // further searches, each with the best numbers so far
};

/** Looking for a template's separator by the graded cost of fillings without temporal operators. */
export const TEMPLATE_GUIDE = {
  mostOperators: 3, // in the holes together
  beam: 64, // as for templates
  leaders: 12, // likewise
  temporalParents: 4, // the best of each size, which are also edited with temporal operators
  beamShare: 0.7, // of the work that is left, for the beam
  editShare: 0.3, // and for each round of edits after it
  mostWork: 1_500_000, // for any one of those
};

/** The control rules of `mine`. */
export const CONTROL = {
  margin: 3, // the bits of evidence that each test of a rule needs beyond those that name it; twice that with a quantifier
  crowding: 9, // more bits for a test that any one object can meet, since it forbids more as problems grow
  leftOutProblems: [3, 40], // with this many problems, a rule must earn its price with any one of them left out
  leastShare: 0.02, // of an action's passed choices, what a rule of two tests must newly forbid
  mostBreaches: 0.25, // of the steps that meet one test of a pair, the share that may meet the other too
  rulesForAction: 4, // that all plans obey, and as many that some break
  mostRules: 16,
  filledSlots: 3, // the most arguments of an atom that are not `_`
  mostConstants: 4, // a domain with more has none of them named
  mostPatterns: 40, // atoms about the quantified object, for each type
  mostPaired: 500, // the simplest tests, of which pairs are tried
  tableCells: 12_000_000, // choices times conditions
  mostSteps: 2000, // of the plans, that are read
  readingWork: 5_000_000, // assignments of objects, for listing the applicable actions
  mostMoves: 2000, // of one action in one state
  mostPassed: 1000, // the sample of one action's passed choices
};

/** How `mine` tries its control rules on new problems. Work is counted in generated states. */
export const TRIALS = {
  problems: 16, // those with the shortest plans
  longestDetour: 40, // random steps
  newcomers: 4, // a larger problem has up to one more than so many new objects
  fromStart: 0.3, // the share of those problems in which the old goals are still open too
  work: 60_000, // in all
  settingUp: 120, // of one trial, beside its plan and its facts
  searchWork: 2000, // for one search
  usualFacts: 50, // a state counts as one unit of work for each so many facts, and as one at least
  easier: 1 / 6, // the part of that which must do without a rule, if the search with it was not exhaustive
  detours: 24, // plans that are kept as a contrast for the other properties
};

/** Control rules that some plans break, where `--support` is not given. Work is counted in generated states. */
export const REPAIR = {
  support: 0.6, // the least share of the plans that obey such a rule
  plans: 6, // of those that break it, the shortest so many must be repaired
  work: 40_000, // in all
  searchWork: 4000, // for one repair
};

/** The other properties of `mine`. */
export const MINE = {
  mostPairs: { plans: 30_000, flat: 250_000 }, // of atoms; beyond, only those that change in the most traces are paired
  activityTraces: 100, // those are judged on so many traces
  lookahead: 200, // rules past the end of a full list, among which more general forms of its own are sought
};

/** The search for a warning, and what lateness costs. */
export const EARLY = {
  falseAlarm: 2, // what it costs, in mistakes, to fire on a negative trace
  miss: 0.7, // and never to fire on a positive one
  lastStep: 0.95, // the share of a miss that it costs to fire only in the last state
  leadPower: 0.2, // a lead of a share s of the trace saves s to this power of that
  mostClauses: 3,
  refits: 3, // clauses of each step whose thresholds are set anew
  mostParts: 4, // steps in the growth of one clause
  width: 12, // clauses kept at each step for their loss, and as many for their contrast
  contrastAnOperator: 0.03, // the contrast that an operator has to bring
  screened: 64, // examples of each side on which numbers are screened
  shortlist: 3, // screened signals whose threshold is placed with care, and as many other terms
  stretches: { screen: 4, fit: 24 }, // into how many a positive trace is cut, to place a threshold
  variables: 2, // of one clause, unless --max-quantifiers says otherwise
  mostWindows: 4, // of past operators
  longestWindow: 0.25, // as a share of the usual trace
  termPrice: 3, // a term is the best of very many, so the search charges for so many more fitted numbers
  mostTerms: 100, // signals, and their magnitudes, changes and pairs
  values: 1_300_000, // of all those terms together
  cells: 400_000, // opening literals times tuples of objects; beyond, pairs of types are left out
  sample: { fewest: 40, most: 1000, steps: 150_000, rounds: 4 }, // positives that must be kept join it in later rounds
  work: { step: 20_000, match: 0.06, value: 0.002, record: 0.2 }, // for one step of growth, and of its parts
};

/** Which columns of a table are categories. */
export const CATEGORIES = {
  fewValues: 20, // a column with more words must share most between traces, and one with more numbers holds no codes
  longestValue: 100, // characters; a column with a longer one is free text
  unnamedCodes: 6, // the most values of a column of codes whose name does not say what it is
  leastChanges: 50, // of its value, to judge it by
  shareOfJumps: 0.25, // of those changes, that skip a value
};

/** Replacing `U` and the past operators in a formula by plain ones. */
export const PLAINNESS = {
  work: 2_000_000, // for the replacements that fail: nodes times states and tuples of objects, summed over the traces tried
};
