package dev.canter.env.conformance;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A statement with its check.
 *
 * @param fix what usually mends a failure
 */
record Rule(Statement statement, String fix, Check check) {
    /** The fix for what an environment has no hook for. */
    static final String LIFECYCLE = "Canter's lifecycle does this, so make sure that no hook writes to the state or"
            + " calls the environment's own public methods; if none does, the fault is Canter's.";

    @FunctionalInterface
    interface Check {
        /** Returns what it exercised, or throws a {@link Violation} or a {@link Skip}. */
        String run(CheckContext trial);
    }

    Rule(int number, String title, String text, String fix, Check check) {
        this(new Statement(number, title, text), fix, check);
    }

    static List<Rule> all() {
        return Stream.of(
                        SteppingRules.RULES,
                        RepeatabilityRules.RULES,
                        TimeLimitRules.RULES,
                        AutoResetRules.RULES,
                        ResetRules.RULES,
                        ValidationRules.RULES,
                        BackendRules.RULES,
                        PhysicsRules.RULES,
                        DisturbanceRules.RULES,
                        TokenRules.RULES,
                        GuardRules.RULES,
                        PictureRules.RULES,
                        DiagnosticsRules.RULES,
                        SavingRules.RULES,
                        ResourceRules.RULES)
                .flatMap(List::stream)
                .sorted(Comparator.comparingInt(Rule::number))
                .toList();
    }

    int number() {
        return statement.number();
    }

    Finding passed(String exercised) {
        return new Finding(statement, Verdict.PASSED, exercised, "", "");
    }

    Finding skipped(String reason) {
        return new Finding(statement, Verdict.NOT_APPLICABLE, reason, "", "");
    }

    Finding failed(String seen, String expected) {
        return new Finding(statement, Verdict.FAILED, seen, expected, fix);
    }
}
