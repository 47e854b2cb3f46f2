package dev.canter.env.conformance;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.env.Env;
import dev.canter.env.EnvFactory;
import dev.canter.env.EnvOptions;
import dev.canter.env.NoParameters;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.SecretSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
 * <p>The kit builds many small shards of the environment, a few at a time, and plays them with random legal actions.
 */
public final class Conformance {
    private static final String UNNAMED = "the environment";

    private final EnvUnderTest<?> underTest;
    private EnvOptions options = new EnvOptions(1);
    private CheckLimits limits = CheckLimits.DEFAULT;
    private Set<Integer> numbers = Set.of();
    private Consumer<Finding> listener = finding -> {};

    private Conformance(EnvUnderTest<?> underTest) {
        this.underTest = underTest;
    }

    /** Checks an {@link Env}. {@code supplier} must return a new one each time, as every row has its own. */
    public static Conformance of(Supplier<? extends Env> supplier) {
        var name = new AtomicReference<>(UNNAMED);
        return named(name, shard -> VectorEnv.of(() -> nameAfter(name, supplier.get()), shard));
    }

    /** Checks a {@link VectorEnv} that has no factory. */
    public static Conformance ofShards(Function<Shard, ? extends VectorEnv> builder) {
        var name = new AtomicReference<>(UNNAMED);
        return named(name, shard -> nameAfter(name, builder.apply(shard)));
    }

    private static Conformance named(AtomicReference<String> name, Function<Shard, VectorEnv> builder) {
        return new Conformance(new EnvUnderTest<>(new EnvUnderTest.BuilderFactory(name, builder), new NoParameters()));
    }

    /** An environment without a factory has no name, so the report uses the class of what was built. */
    private static <T> T nameAfter(AtomicReference<String> name, T built) {
        name.set(Objects.requireNonNull(built, "null was returned").getClass().getName());
        return built;
    }

    /** Checks a factory's environment with the default parameters. */
    public static <P extends Record> Conformance of(EnvFactory<P> factory) {
        return of(factory, Binder.bind(factory.parameterType(), "env", Map.of()));
    }

    /** Checks a factory's environment with these parameters. */
    public static <P extends Record> Conformance of(EnvFactory<P> factory, P parameters) {
        SecretSettings.of("env", parameters, List.of()).register(Binder.values("env", parameters));
        return new Conformance(new EnvUnderTest<>(factory, parameters));
    }

    /** All statements, in the order of their numbers. */
    public static List<Statement> statements() {
        return ConformanceRule.ALL.stream().map(ConformanceRule::statement).toList();
    }

    /** Sets the seed of the episodes and the actions, which is 1 by default. */
    public Conformance seed(long seed) {
        options = withSeed(options, seed);
        return this;
    }

    /** Takes the seed, error policy and time limit of these options. The checks set the other options themselves. */
    public Conformance options(EnvOptions given) {
        options = withSeed(given, given.seed());
        return this;
    }

    /** Options with this seed, the error policy and time limit of {@code given}, and defaults for the rest. */
    static EnvOptions withSeed(EnvOptions given, long seed) {
        return new EnvOptions(seed).withOnError(given.onError()).withMaxEpisodeSteps(given.maxEpisodeSteps());
    }

    /** Sets the length of the long runs, 300 steps by default. A slow or large environment gets fewer. */
    public Conformance steps(int steps) {
        limits = new CheckLimits(steps, limits.time(), limits.callTimeout());
        return this;
    }

    /** Limits the whole check, to five minutes by default. Statements that are not reached are not applicable. */
    public Conformance timeBudget(Duration time) {
        limits = new CheckLimits(limits.steps(), time, limits.callTimeout());
        return this;
    }

    /** Sets how long one call to the environment may take before it counts as hung, a minute by default. */
    public Conformance patience(Duration patience) {
        limits = new CheckLimits(limits.steps(), limits.time(), patience);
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

    /** Passes each finding to {@code progress} as its check ends. Checks do not run in the order of their numbers. */
    public Conformance onFinding(Consumer<Finding> progress) {
        listener = progress;
        return this;
    }

    /**
     * Runs the checks. An exception or a hang in the environment is reported as a failed statement.
     *
     * @throws BadInputException if the environment refuses its parameters, so that there is nothing to check
     */
    public ConformanceReport check() {
        List<ConformanceRule> rules = ConformanceRule.ALL.stream()
                .filter(rule -> numbers.isEmpty() || numbers.contains(rule.number()))
                .toList();
        return new RuleRunner(underTest, options, limits).run(rules, listener);
    }
}
