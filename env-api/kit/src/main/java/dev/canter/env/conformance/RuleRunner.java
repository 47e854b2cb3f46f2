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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass over the rules. It puts each fault down to one statement, and sets aside those that it cuts short. */
final class RuleRunner {
    /** Whether the environment starts, steps, gives valid values and repeats: all else builds on these. */
    private static final List<Integer> FIRST = List.of(1, 6, 21, 3, 5);

    private static final int VALID_VALUES = 21;
    private static final int CLOSING = 40;

    final Subject<?> subject;
    final EnvOptions options;
    final CheckLimits budget;

    private final CheckWatchdog watchdog;
    private final long start = System.nanoTime();
    private final Map<Integer, Finding> findings = new ConcurrentSkipListMap<>();
    private final Map<String, Integer> blamed = new HashMap<>();

    /** Whether the environment has taken its parameters at least once. */
    volatile boolean built;

    /** The length of a long run, or 0 until one has been timed. */
    volatile int steps;

    /** Null until a check has asked for them. */
    volatile @Nullable FirstEpisodes firstEpisodes;

    RuleRunner(Subject<?> subject, EnvOptions options, CheckLimits budget) {
        this.subject = subject;
        this.options = options;
        this.budget = budget;
        watchdog = new CheckWatchdog(budget.patience());
    }

    ConformanceReport run(List<Rule> rules, Consumer<Finding> listener) {
        Comparator<Rule> order = Comparator.comparingInt(
                rule -> FIRST.contains(rule.number()) ? FIRST.indexOf(rule.number()) : FIRST.size());
        for (Rule rule : rules.stream().sorted(order).toList()) {
            if (!hasFailed(rule.number())) findings.put(rule.number(), examine(rule));
            listener.accept(Objects.requireNonNull(findings.get(rule.number())));
        }
        return new ConformanceReport(subject.factory().name(), options.seed(), List.copyOf(findings.values()));
    }

    boolean hasFailed(int number) {
        Finding finding = findings.get(number);
        return finding != null && finding.verdict() == Verdict.FAILED;
    }

    void requireTime() {
        if (Duration.ofNanos(System.nanoTime() - start).compareTo(budget.time()) < 0) return;
        throw new Skip("not checked: the time budget of " + budget.time().toMillis() / 1000.0 + " s is spent");
    }

    private Finding examine(Rule rule) {
        var trial = new CheckContext(this, watchdog.newPulse());
        Finding finding;
        try {
            finding = rule.passed(watchdog.run(trial.pulse, () -> trial.run(rule)));
        } catch (CheckWatchdog.Hang hang) {
            return blame(rule, rule, UnexpectedFailure.of(hang));
        } catch (ExecutionException e) {
            finding = judge(rule, Objects.requireNonNull(e.getCause()));
        }
        try {
            watchdog.run(trial.pulse, trial::closeAll);
        } catch (CheckWatchdog.Hang hang) {
            blameClosing(rule, finding, UnexpectedFailure.of(hang));
        } catch (ExecutionException e) {
            blameClosing(rule, finding, UnexpectedFailure.of(Objects.requireNonNull(e.getCause())));
        }
        return findings.getOrDefault(rule.number(), finding);
    }

    /** A simulator that has just failed may well fail to close, which tells nothing new. */
    private void blameClosing(Rule rule, Finding finding, UnexpectedFailure mishap) {
        if (finding.verdict() == Verdict.PASSED && !hasFailed(CLOSING)) {
            findings.put(CLOSING, mishap.against(rule(CLOSING), rule));
        }
    }

    private Finding judge(Rule rule, Throwable thrown) {
        return switch (thrown) {
            case Violation violation -> violation.against(rule);
            case Skip skip -> rule.skipped(skip.reason());
            case BadInputException refusal when !built -> throw refusal;
            case EnvException e
            when rule.number() == 6 && !e.field().endsWith("()") ->
                blame(rule, rule(VALID_VALUES), UnexpectedFailure.of(e));
            case EnvException e
            when e.field().equals("close()") || e.field().equals("release()") ->
                blame(rule, rule(CLOSING), UnexpectedFailure.of(e));
            default -> blame(rule, rule, UnexpectedFailure.of(thrown));
        };
    }

    /** Fails {@code culprit} for a mishap that is new, and returns what that leaves of the running rule. */
    private Finding blame(Rule running, Rule culprit, UnexpectedFailure mishap) {
        int number = blamed.computeIfAbsent(mishap.signature(), _ -> culprit.number());
        if (!hasFailed(number)) findings.put(number, mishap.against(rule(number), running));
        return findings.getOrDefault(
                running.number(), running.skipped("not checked: cut short by the fault under statement " + number));
    }

    private static Rule rule(int number) {
        return Rule.all().stream()
                .filter(rule -> rule.number() == number)
                .findFirst()
                .orElseThrow();
    }
}
