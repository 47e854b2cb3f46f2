package dev.canter.env.conformance;

import dev.canter.common.BadInputException;
import dev.canter.env.EnvException;
import dev.canter.env.EnvOptions;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the rules once for {@link Conformance#check}. An exception or a hang fails one statement only: later checks that
 * meet the same fault are reported as not applicable.
 */
final class RuleRunner {
    /** These run first, as all other checks need an environment that starts, steps, gives valid values and repeats. */
    private static final List<Integer> FIRST = List.of(1, 6, 21, 3, 5);

    private static final int ONE_STEP = 6;
    private static final int VALID_VALUES = 21;
    private static final int CLOSING = 40;

    final EnvUnderTest<?> underTest;
    final EnvOptions options;
    final CheckLimits limits;

    private final CheckWatchdog watchdog;
    private final long start = System.nanoTime();
    private final Map<Integer, Finding> findings = new ConcurrentSkipListMap<>();
    private final Map<String, Integer> statementByFault = new HashMap<>();

    // The checks run on threads of their own, and share these through CheckContext, which sets each on first use.
    volatile boolean anyShardBuilt;
    volatile int runLength;
    volatile @Nullable FirstEpisodes firstEpisodes;

    RuleRunner(EnvUnderTest<?> underTest, EnvOptions options, CheckLimits limits) {
        this.underTest = underTest;
        this.options = options;
        this.limits = limits;
        watchdog = new CheckWatchdog(limits.callTimeout());
    }

    ConformanceReport run(List<ConformanceRule> rules, Consumer<Finding> listener) {
        Comparator<ConformanceRule> order = Comparator.comparingInt(
                rule -> FIRST.contains(rule.number()) ? FIRST.indexOf(rule.number()) : FIRST.size());
        for (ConformanceRule rule : rules.stream().sorted(order).toList()) {
            if (!hasFailed(rule.number())) findings.put(rule.number(), check(rule));
            listener.accept(Objects.requireNonNull(findings.get(rule.number())));
        }
        return new ConformanceReport(underTest.factory().name(), options.seed(), List.copyOf(findings.values()));
    }

    boolean hasFailed(int number) {
        Finding finding = findings.get(number);
        return finding != null && finding.verdict() == Verdict.FAILED;
    }

    void assumeTimeLeft() {
        if (Duration.ofNanos(System.nanoTime() - start).compareTo(limits.time()) < 0) return;
        throw new SkipException(
                "not checked: the time budget of " + limits.time().toMillis() / 1000.0 + " s is spent");
    }

    private Finding check(ConformanceRule rule) {
        var context = new CheckContext(this, watchdog.new Heartbeat());
        Finding finding;
        try {
            finding = rule.passed(watchdog.run(context.heartbeat, () -> context.run(rule)));
        } catch (CheckWatchdog.HangException hang) {
            return blame(rule.number(), rule, hang);
        } catch (ExecutionException e) {
            finding = classify(rule, Objects.requireNonNull(e.getCause()));
        }
        try {
            watchdog.run(context.heartbeat, Executors.callable(context::closeAll));
        } catch (CheckWatchdog.HangException | ExecutionException e) {
            // A simulator that has just failed often fails to close as well, which is no separate fault.
            if (finding.verdict() == Verdict.PASSED && !hasFailed(CLOSING)) {
                fail(CLOSING, rule, UnexpectedFailure.of(Objects.requireNonNullElse(e.getCause(), e)));
            }
        }
        return findings.getOrDefault(rule.number(), finding);
    }

    private Finding classify(ConformanceRule rule, Throwable thrown) {
        if (thrown instanceof ViolationException violation) return rule.failed(violation.seen, violation.expected);
        if (thrown instanceof SkipException) return rule.skipped(String.valueOf(thrown.getMessage()));
        // The environment refuses its parameters, so there is nothing to check.
        if (thrown instanceof BadInputException refusal && !anyShardBuilt) throw refusal;
        // The field names either a method that threw, such as "step()", or a bad value, such as "reward".
        if (thrown instanceof EnvException e) {
            if (rule.number() == ONE_STEP && !e.field().endsWith("()")) return blame(VALID_VALUES, rule, e);
            if (e.field().equals("close()") || e.field().equals("release()")) return blame(CLOSING, rule, e);
        }
        return blame(rule.number(), rule, thrown);
    }

    /** Fails a statement, unless another has failed for the same fault, and returns the running rule's finding. */
    private Finding blame(int statement, ConformanceRule running, Throwable thrown) {
        var failure = UnexpectedFailure.of(thrown);
        int number = statementByFault.computeIfAbsent(failure.signature(), signature -> statement);
        if (!hasFailed(number)) fail(number, running, failure);
        return findings.getOrDefault(
                running.number(), running.skipped("not checked: cut short by the fault under statement " + number));
    }

    private void fail(int statement, ConformanceRule running, UnexpectedFailure failure) {
        String during = statement == running.number() ? "" : " (while statement " + running.number() + " was checked)";
        ConformanceRule rule = ConformanceRule.ALL.get(statement - 1);
        findings.put(statement, rule.failed(failure.seen() + during, failure.expected()));
    }
}
