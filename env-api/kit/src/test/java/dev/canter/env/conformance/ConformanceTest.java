package dev.canter.env.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.Action;
import dev.canter.env.Agent;
import dev.canter.env.CallbackEnv;
import dev.canter.env.Env;
import dev.canter.env.EnvOptions;
import dev.canter.env.Episode;
import dev.canter.env.ErrorPolicy;
import dev.canter.env.Observation;
import dev.canter.env.Step;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConformanceTest {
    private static final List<Integer> NEED_A_BACKEND = List.of(20, 24, 25, 26, 27, 28, 29, 30, 31, 36);
    private static final EnvSpec PLAIN = EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2));

    /** Does what it is given in each step, and shows the count of its steps. */
    private static final class Counter implements Env {
        private final BiConsumer<Integer, Step> stepper;
        private int steps;

        Counter(BiConsumer<Integer, Step> stepper) {
            this.stepper = stepper;
        }

        @Override
        public EnvSpec spec() {
            return PLAIN;
        }

        @Override
        public void reset(Episode episode) {
            steps = 0;
        }

        @Override
        public void step(Action action, Step step) {
            stepper.accept(++steps, step);
        }

        @Override
        public void observe(Observation out) {
            out.put(steps);
        }
    }

    @Test
    void anEnvWithAnImageAndAMaskPassesAllThatNeedNoBackend() {
        ConformanceReport report = ReportAssertions.check(Conformance.of(() -> new FaultyEnv(FaultyEnv.Mistake.NONE)))
                .assertPassed();

        assertThat(report.environment()).isEqualTo(FaultyEnv.class.getName());
        assertThat(ReportAssertions.numbers(report, Verdict.NOT_APPLICABLE)).isEqualTo(NEED_A_BACKEND);
        assertThat(report.with(Verdict.NOT_APPLICABLE))
                .allMatch(finding -> finding.detail().contains("no physics backend"));
    }

    @Test
    void aBatchWhoseEpisodesNeverEndIsStillCheckedAtItsEndings() {
        ConformanceReport report = ReportAssertions.check(
                        Conformance.ofShards(shard -> new FaultyVectorEnv(FaultyVectorEnv.Mistake.NONE, shard)))
                .assertPassed();

        assertThat(ReportAssertions.numbers(report, Verdict.PASSED)).contains(8, 10, 11, 12, 14, 15, 18);
        assertThat(ReportAssertions.numbers(report, Verdict.NOT_APPLICABLE)).contains(3, 9, 16, 21, 38);
        assertThat(report.finding(35).detail()).contains("refused as unsupported");
        assertThat(report.finding(38).detail()).contains("only the step counter");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBackendThatDeclaresEverythingPassesAllForty(boolean asynchronous) {
        var factory = FaultyEngineTask.Factory.of(
                FaultyEngine.Mistake.NONE, false, backend -> asynchronous ? SimBackend.asynchronous(backend) : backend);

        ConformanceReport report = ReportAssertions.check(Conformance.of(factory));

        assertThat(report.with(Verdict.PASSED)).as(report.toString()).hasSize(40);
        assertThat(report.finding(31).detail()).startsWith(asynchronous ? "asynchronous" : "synchronous");
        assertThat(report.finding(30).detail()).contains("kick");
    }

    @Test
    void whatABackendDoesNotDeclareIsNotCountedAsPassed() {
        ConformanceReport report = ReportAssertions.check(Conformance.of(
                        FaultyEngineTask.Factory.of(FaultyEngine.Mistake.NONE, true, backend -> backend)))
                .assertPassed();

        assertThat(ReportAssertions.numbers(report, Verdict.NOT_APPLICABLE))
                .containsExactly(28, 29, 30, 34, 35, 36, 38);
        assertThat(report.with(Verdict.NOT_APPLICABLE))
                .allMatch(finding -> finding.detail().matches(".*(refused as unsupported|not Saveable).*"));
    }

    @Tag("slow")
    @Test
    void aSimulatorThatOwnsItsLoopPasses() {
        Supplier<Env> workshop = () -> new CallbackEnv() {
            @Override
            public EnvSpec spec() {
                return PLAIN;
            }

            @Override
            protected void play(Episode episode, Agent agent) {
                for (int job = 0; job < 8; job++) {
                    agent.reward(agent.act(episode.random().nextFloat()).discrete());
                    agent.elapse(episode.random().nextFloat());
                }
            }
        };

        ConformanceReport report = Conformance.of(workshop).steps(20).check().assertPassed();

        assertThat(report.with(Verdict.PASSED)).hasSize(27);
    }

    @Test
    void episodesOfOneStepHaveNoTimeOutToCheck() {
        ConformanceReport report = ReportAssertions.check(
                        Conformance.of(() -> new Counter((steps, step) -> step.terminate())))
                .assertPassed();

        assertThat(ReportAssertions.numbers(report, Verdict.NOT_APPLICABLE)).contains(8, 10, 13, 14, 18, 23);
    }

    @Test
    void droppedStepsPassOnlyUnderThePolicyThatAllowsThem() {
        Supplier<Env> shaky = () -> new Counter((steps, step) -> {
            if (steps == 9) step.drop("a sensor failed");
        });

        ReportAssertions.assertFails(ReportAssertions.check(Conformance.of(shaky)), "21", "a sensor failed");
        ReportAssertions.check(Conformance.of(shaky).options(new EnvOptions(1).withOnError(ErrorPolicy.RESET)))
                .assertPassed();
    }

    @Test
    void aHangIsReportedWithItsPlaceAndTheRestGoOn() throws InterruptedException {
        var hung = new AtomicBoolean();
        var released = new CountDownLatch(1);
        Supplier<Env> stuck = () -> new CallbackEnv() {
            @Override
            public EnvSpec spec() {
                return PLAIN;
            }

            @Override
            protected void play(Episode episode, Agent agent) {
                for (int job = 0; job < 5; job++) agent.act(job);
                if (hung.getAndSet(true)) return;
                while (!Thread.interrupted()) LockSupport.park();
                released.countDown();
            }
        };

        ConformanceReport report = ReportAssertions.check(
                Conformance.of(stuck).patience(Duration.ofSeconds(2)).only(6, 15));

        ReportAssertions.assertFails(report, "6", "had not returned");
        assertThat(report.finding(6).detail()).contains(".play(ConformanceTest.java:");
        assertThat(report.finding(15).verdict()).isEqualTo(Verdict.PASSED);
        assertThat(released.await(1, TimeUnit.MINUTES))
                .as("whether it was interrupted")
                .isTrue();
    }

    @Test
    void aSlowEnvironmentGetsShorterRuns() {
        Supplier<Env> slow = () -> new Counter((steps, step) -> LockSupport.parkNanos(5_000_000));

        ConformanceReport report =
                Conformance.of(slow).timeBudget(Duration.ofSeconds(30)).only(6).check();

        assertThat(report.finding(6).detail()).isEqualTo("12 steps");
    }

    @Test
    void aFaultAtAnEndingThatLongRunsDoNotReachIsFound() {
        ReportAssertions.assertFails(late(200, step -> step.reward(Double.NaN)), "21", "reward");
        var calls = new AtomicInteger();
        ReportAssertions.assertFails(late(200, step -> step.reward(calls.incrementAndGet())), "3", "reward");
    }

    @Test
    void anEndingThatIsOutOfReachPassesNoStatementThatDependsOnIt() {
        ConformanceReport report = late(100_000, step -> step.reward(Double.NaN));

        assertThat(report.findings())
                .allMatch(finding -> finding.verdict() == Verdict.NOT_APPLICABLE
                        && finding.detail().contains("none ended in 600 steps"));
    }

    private static ConformanceReport late(int length, Consumer<Step> atTheEnd) {
        Supplier<Env> env = () -> new Counter((steps, step) -> {
            if (steps < length) return;
            step.terminate();
            atTheEnd.accept(step);
        });
        return ReportAssertions.check(Conformance.of(env).only(3, 9, 16, 21));
    }

    @Test
    void whatTheTimeBudgetDoesNotReachIsNotPassed() {
        ConformanceReport report = Conformance.of(() -> new Counter((steps, step) -> {}))
                .timeBudget(Duration.ofNanos(1))
                .check();

        assertThat(report.findings())
                .hasSize(40)
                .allMatch(finding -> finding.verdict() == Verdict.NOT_APPLICABLE
                        && finding.detail().contains("time budget"));
    }

    @Test
    void oneLineInATestListsTheFailures() {
        assertThatThrownBy(() -> Conformance.of(() -> new FaultyEnv(FaultyEnv.Mistake.SAVE_DRAWS))
                        .check()
                        .assertPassed())
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("2 failed", "Quiet guard", "Training state", "seen:", "expected:", "fix:")
                .hasMessageNotContaining("Repeatable");
    }

    @Test
    void badArgumentsAndRefusedParametersAreBadInput() {
        Conformance kit = Conformance.ofShards(shard -> {
            throw new BadInputException("env.model = lost.xml, but there is no such file");
        });

        assertThatThrownBy(kit::check).isInstanceOf(BadInputException.class).hasMessageContaining("lost.xml");
        assertThatThrownBy(() -> kit.only(41)).hasMessageContaining("from 1 to 40");
        assertThatThrownBy(() -> kit.steps(3)).hasMessageContaining("at least 12");
        assertThatThrownBy(() -> kit.patience(Duration.ZERO)).hasMessageContaining("above 0");
    }

    @Test
    void theManualListsTheFortyStatements() throws IOException {
        List<String> rows = Files.readAllLines(Path.of("../../docs/conformance.md")).stream()
                .filter(line -> line.matches("\\| \\d+ \\|.*"))
                .toList();

        assertThat(Conformance.statements())
                .extracting(Statement::number)
                .isEqualTo(IntStream.rangeClosed(1, 40).boxed().toList());
        assertThat(rows)
                .isEqualTo(Conformance.statements().stream()
                        .map(statement ->
                                "| " + statement.number() + " | " + statement.title() + " | " + statement.text() + " |")
                        .toList());
    }
}
