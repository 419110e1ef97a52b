import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.TRACELAW_TEST_SEED ?? 1) });
