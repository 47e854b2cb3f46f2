package dev.canter.env.conformance;

import dev.canter.env.BackendTimings;
import dev.canter.env.sim.Capabilities;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.Completion;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.ForwardingBackend;
import dev.canter.env.sim.SimBackend;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrokenBackendsTest {
    @Tag("slow")
    @ParameterizedTest(name = "{0} fails {1}")
    @CsvSource(delimiter = '|', textBlock = """
            CLOCK_STANDS_STILL       | 6              | the clock moved by 0.0 s
            WORKSPACE_LEAKS          | 5              | with other actions
            SENSOR_STALE_AFTER_RESET | 25 36          | SENSOR_DATA[0]
            KEEPS_WARM_START         | 26 16 29 30    | set after other steps
            FORCE_ONCE_A_STEP        | 27             | with 4 substeps at once
            POSES_LAG                | 28             | after a step, tracked
            LONG_QUATERNION          | 28             | has length 1.001
            IGNORES_MASS             | 29             | it moves as before
            MASS_SHARED              | 29             | with another BODY_MASS in row 1
            IGNORES_FORCES           | 30             | a staged force changes nothing
            KEEPS_LAST_FORCE         | 30             | acts as one that lasts
            IGNORES_MOCAP            | 36             | the tracked position of a mocap body
            SOLIDS_MOVE_IT           | 34             | with pictures taken
            SAVES_NO_WARM_START      | 38             | after going back to step 2
            """)
    void aMistakeInAnEngineFailsItsStatement(FaultyEngine.Mistake mistake, String statements, String seen) {
        ReportAssertions.assertFails(
                check(FaultyEngineTask.Factory.of(mistake, false, backend -> backend)), statements, seen);
    }

    @Test
    void aBackendThatCannotStepIsNamed() {
        ReportAssertions.assertFails(
                check(FaultyEngineTask.Factory.of(FaultyEngine.Mistake.NO_STEPPING, true, backend -> backend)),
                "24 1",
                "the backend declares");
    }

    @Test
    void aBackendThatRepairsItsControlsFails() {
        ConformanceReport report = checkWrapped(false, backend -> new ForwardingBackend(backend) {
            @Override
            public Optional<Completion> step(double[] controls, int substeps) {
                return super.step(
                        DoubleStream.of(controls)
                                .map(value -> Double.isNaN(value) ? 0 : value)
                                .toArray(),
                        substeps);
            }
        });

        ReportAssertions.assertFails(report, "20", "a control of NaN, given to the backend, is accepted");
    }

    @Test
    void aBackendThatIgnoresWhatItDoesNotDeclareFails() {
        ConformanceReport report = checkWrapped(true, backend -> new ForwardingBackend(backend) {
            @Override
            public void stageWrench(int row, int body, double[] wrench) {}
        });

        ReportAssertions.assertFails(report, "30", "a use of the undeclared FORCES is accepted");
    }

    @Test
    void aNegativeTimingFails() {
        var timings = new BackendTimings("solver_ms");
        timings.set(0, -1_000_000);
        ConformanceReport report = checkWrapped(false, backend -> new ForwardingBackend(backend) {
            @Override
            public BackendTimings timings() {
                return timings;
            }
        });

        ReportAssertions.assertFails(report, "23", "backend_solver_ms is -1.0");
    }

    @Test
    void aTokenThatIsUsedAgainFails() {
        ReportAssertions.assertFails(checkWrapped(false, ReusedTokenBackend::new), "31", "the same tokens' numbers");
    }

    @Test
    void aViewThatIsACopyFails() {
        ConformanceReport report = ReportAssertions.check(Conformance.of(FaultyEngineTask.Factory.of(
                        FaultyEngine.Mistake.NONE, true, backend -> new ForwardingBackend(backend) {
                            private int asked;

                            @Override
                            public double[] view(Field field) {
                                // The task and the kit ask first, and then the guard.
                                return field == Field.QPOS && ++asked > 2
                                        ? super.view(field).clone()
                                        : super.view(field);
                            }
                        }))
                .only(33));

        ReportAssertions.assertFails(report, "33", "the dump's state of step 0");
    }

    @Test
    void aPoolThatIgnoresTheCpuIdsFails() {
        var factory = new FaultyEngineTask.Factory((shard, asked) -> SimBackend.of(
                new FaultyEngine(FaultyEngine.Mistake.NONE, false), shard.rows(), asked == -1 ? 3 : asked));

        ReportAssertions.assertFails(check(factory), "39", "the automatic number of workers is 3");
    }

    private static ConformanceReport checkWrapped(boolean bare, UnaryOperator<SimBackend> wrapper) {
        return check(FaultyEngineTask.Factory.of(FaultyEngine.Mistake.NONE, bare, wrapper));
    }

    private static ConformanceReport check(FaultyEngineTask.Factory factory) {
        return ReportAssertions.check(Conformance.of(factory));
    }

    /** A faulty backend that returns itself as the token of every step, so earlier tokens change. */
    private static final class ReusedTokenBackend extends ForwardingBackend implements Completion {
        private long sequence = -1;

        ReusedTokenBackend(SimBackend inner) {
            super(inner);
        }

        @Override
        public Capabilities capabilities() {
            return super.capabilities().with(Capability.COMPLETION_TOKENS);
        }

        @Override
        public String producerId() {
            return "one";
        }

        @Override
        public Optional<Completion> step(double[] controls, int substeps) {
            var unused = super.step(controls, substeps);
            sequence++;
            return Optional.of(this);
        }

        @Override
        public long sequence() {
            return sequence;
        }

        @Override
        public void waitBeforeRead() {}
    }
}
