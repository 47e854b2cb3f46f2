package dev.canter.env.conformance;

import dev.canter.env.Step;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.Completion;
import dev.canter.env.sim.SimEnv;
import java.util.ArrayList;
import java.util.List;

/** Completion tokens of backends that step in the background. */
final class TokenRules {
    static final List<Rule> RULES = List.of(new Rule(
            31,
            "Completion tokens",
            "A synchronous backend never publishes a token, an asynchronous one a new and unchanging one for each"
                    + " step, and a step that fails leaves none.",
            "Return a new, immutable Completion from every step exactly if COMPLETION_TOKENS is declared."
                    + " SimBackend.asynchronous does so for any backend.",
            TokenRules::tokens));

    private TokenRules() {}

    private static String tokens(CheckContext trial) {
        BackendFixture bench = BackendFixture.open(trial);
        Run run = bench.run;
        var env = (SimEnv) run.env;
        boolean declared = bench.has(Capability.COMPLETION_TOKENS);
        Expect.equal("producesCompletions()", env.producesCompletions(), declared);
        Expect.equal("whether a reset leaves a token", env.completion().isPresent(), false);
        List<Completion> tokens = new ArrayList<>();
        List<Long> sequences = new ArrayList<>();
        while (run.tick < 4) {
            run.stepEnding(Step::terminate, run.tick == 2 ? new int[] {1} : new int[0]);
            Expect.equal(
                    "whether step " + run.tick + " leaves a token",
                    env.completion().isPresent(),
                    declared);
            env.completion().ifPresent(token -> {
                token.waitBeforeRead();
                tokens.add(token);
                sequences.add(token.sequence());
            });
        }
        Expect.equal(
                "the list of the tokens' numbers",
                sequences,
                sequences.stream().distinct().sorted().toList());
        Expect.equal(
                "later on, the list of the same tokens' numbers",
                tokens.stream().map(Completion::sequence).toList(),
                sequences);
        failNextStep(bench);
        Expect.refusalOf("advance()", "a step whose physics throws", run::step);
        Expect.equal(
                "whether a step that failed leaves a token", env.completion().isPresent(), false);
        return declared ? "asynchronous: a token for each of 4 steps" : "synchronous: no token in 4 steps";
    }

    /** From inside the backend, where it lets the kit in. */
    private static void failNextStep(BackendFixture bench) {
        if (bench.has(Capability.SUBSTEP_CONTROL)) {
            bench.backend.setSubstepControl((_, _, _) -> {
                throw Spy.plantedFailure();
            });
        } else {
            bench.run.spy.failAdvances();
        }
    }
}
