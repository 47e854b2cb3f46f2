package dev.canter.env.conformance;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
import dev.canter.env.Env;
import dev.canter.env.EnvFactory;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.SecretSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Checks an environment against every {@link Statement} of the contract. In a test of your own:
 *
 * <pre>{@code
 * Conformance.of(Corridor::new).check().assertPassed();
 * }</pre>
 *
 * <p>It builds many small shards, a few at a time, and plays them with random legal actions.
 */
public final class Conformance {
    private final Subject<?> subject;
    private EnvOptions options = new EnvOptions(1);
    private CheckLimits budget = CheckLimits.DEFAULT;
    private Set<Integer> numbers = Set.of();
    private Consumer<Finding> listener = _ -> {};

    private Conformance(Subject<?> subject) {
        this.subject = subject;
    }

    /** For single environments; {@code supplier} is asked for a new one for every row. */
    public static Conformance of(Supplier<? extends Env> supplier) {
        var name = new AtomicReference<>(Subject.UNNAMED);
        return new Conformance(Subject.of(
                name, shard -> VectorEnv.of(() -> Subject.naming(name, supplier.get()), shard)));
    }

    /** For a batched environment that has no factory. */
    public static Conformance ofShards(Function<Shard, ? extends VectorEnv> builder) {
        var name = new AtomicReference<>(Subject.UNNAMED);
        return new Conformance(Subject.of(name, shard -> Subject.naming(name, builder.apply(shard))));
    }

    /** With the defaults of the factory's parameters. */
    public static <P extends Record> Conformance of(EnvFactory<P> factory) {
        return of(factory, Binder.bind(factory.parameterType(), "env", Map.of()));
    }

    public static <P extends Record> Conformance of(EnvFactory<P> factory, P parameters) {
        SecretSettings.of("env", parameters, List.of()).register(Binder.values("env", parameters));
        return new Conformance(new Subject<>(factory, parameters));
    }

    /** All of them, by number. */
    public static List<Statement> statements() {
        return Rule.all().stream().map(Rule::statement).toList();
    }

    /** Of the episodes and the actions; 1 by default. */
    public Conformance seed(long seed) {
        return options(
                new EnvOptions(seed).withOnError(options.onError()).withMaxEpisodeSteps(options.maxEpisodeSteps()));
    }

    /** The seed, error policy and time limit to check under. The other options are the kit's to vary. */
    public Conformance options(EnvOptions given) {
        options =
                new EnvOptions(given.seed()).withOnError(given.onError()).withMaxEpisodeSteps(given.maxEpisodeSteps());
        return this;
    }

    /** The length of the longest runs, 300 by default. A slow or large environment gets fewer. */
    public Conformance steps(int steps) {
        budget = new CheckLimits(steps, budget.time(), budget.patience());
        return this;
    }

    /** For the whole check, five minutes by default. Statements that it does not reach are not applicable. */
    public Conformance timeBudget(Duration time) {
        budget = new CheckLimits(budget.steps(), time, budget.patience());
        return this;
    }

    /** How long one call may take before it counts as hung, a minute by default. */
    public Conformance patience(Duration patience) {
        budget = new CheckLimits(budget.steps(), budget.time(), patience);
        return this;
    }

    /** Checks these statements and no others. */
    public Conformance only(int... wanted) {
        int last = statements().size();
        var problems = new Problems();
        for (int number : wanted) {
            problems.require(number >= 1 && number <= last, "a statement", number, "from 1 to " + last);
        }
        problems.throwIfAny();
        numbers = IntStream.of(wanted).boxed().collect(Collectors.toSet());
        return this;
    }

    /** Hears of each statement as its check ends, which is not in the order of their numbers. */
    public Conformance onFinding(Consumer<Finding> progress) {
        listener = progress;
        return this;
    }

    /**
     * Runs the checks. What the environment throws, and a call that does not return, are findings.
     *
     * @throws BadInputException if the environment refuses its parameters, so that there is nothing to check
     */
    public ConformanceReport check() {
        List<Rule> rules = Rule.all().stream()
                .filter(rule -> numbers.isEmpty() || numbers.contains(rule.number()))
                .toList();
        return new RuleRunner(subject, options, budget).run(rules, listener);
    }
}
