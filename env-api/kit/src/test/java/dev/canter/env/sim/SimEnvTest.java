package dev.canter.env.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.common.BadInputException;
import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.RemoteEnvState;
import dev.canter.env.Shard;
import dev.canter.env.space.Actions;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimEnvTest {
    private final PuckEngine puck = new PuckEngine();

    @Test
    void aBackendOfOtherRowsIsRefusedAndReleased() {
        var shard = new Shard(3, new EnvOptions(1));

        assertThatThrownBy(() -> SimEnv.build(SimBackend.of(puck, 2, 1), backend -> new PuckEnv(shard, backend)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("the shard's 3");
        assertThat(puck.closings).isOne();
    }

    @Test
    void capabilitiesAreNegotiatedAtEachFirstUseUntilTheySuffice() {
        var lacking = new AtomicBoolean(true);
        PuckEnv env = PuckEnv.on(new ForwardingBackend(SimBackend.of(puck, 1, 1)) {
            @Override
            public Capabilities capabilities() {
                return lacking.get() ? new Capabilities(Set.of(), Set.of(), Set.of()) : super.capabilities();
            }
        });

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> env.push(1))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("STEPPING", "SELECTED_RESET");
        }
        lacking.set(false);

        assertThat(env.push(1).reward(0)).isPositive();
    }

    @Test
    void theLogHoldsOneStepWithItsAutomaticResetOrOneReset() {
        PuckEnv env = PuckEnv.on(SimBackend.of(puck, 2, 1));
        env.setEpisodeSteps(49, 0);

        EnvState state = env.push(1, 3);
        assertThat(env.log().asMap()).containsOnlyKeys("reward/place", "resets").containsEntry("resets", 1.0);
        assertThat(env.log().asMap().get("reward/place"))
                .isCloseTo((state.reward(0) + state.reward(1)) / 2.0, within(1e-6));
        env.push(0, 0);
        assertThat(env.log().asMap()).containsOnlyKeys("reward/place");
        env.reset();
        assertThat(env.log().asMap()).containsExactly(Map.entry("resets", 2.0));
    }

    @Test
    void aBackendsTimingsReachARemoteState() {
        PuckEnv env = PuckEnv.on(SimBackend.of(puck, 2, 1));
        var remote = new RemoteEnvState(env.spec(), env.shard());
        ByteBuffer memory = ByteBuffer.allocate(RemoteEnvState.TIMINGS_BYTES);

        env.step(new Actions(env.spec().actions(), env.rows()));
        RemoteEnvState.writeTimings(env, memory);
        remote.readTimings(memory.flip());

        assertThat(remote.timings.asMap())
                .containsKeys("backend_set_ctrl_ms", "backend_physics_ms", "backend_refresh_cache_ms")
                .isEqualTo(env.timings().asMap());
    }

    @Test
    void diagnosticsSayWhyAnOptimisationIsOffAndSurviveClosing() {
        PuckEnv env = PuckEnv.on(SimBackend.of(puck, 1, 4));

        assertThat(env.diagnostics())
                .containsEntry("available", true)
                .containsEntry("details", Map.of("workers", 1))
                .extractingByKey("diagnostics", InstanceOfAssertFactories.MAP)
                .containsEntry(
                        "parallel_rows",
                        Map.of("requested", true, "enabled", false, "disable_reason", "there is only one row"));
        env.close();
        assertThat(env.diagnostics())
                .containsEntry("unavailable_reason", "IllegalStateException: the puck backend is closed");
    }

    @ParameterizedTest
    @CsvSource({"0.3, 0.1, 3", "0.31, 0.1, 4", "0.07, 0.01, 7", "0.001, 0.02, 1"})
    void aTimeLimitIsTheWholeNumberThatIsMeantOrTheNextAbove(double seconds, double step, int steps) {
        assertThat(SimClock.episodeSteps(seconds, step)).isEqualTo(steps);
    }
}
