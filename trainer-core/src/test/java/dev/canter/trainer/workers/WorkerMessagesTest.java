package dev.canter.trainer.workers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.config.Setting;
import dev.canter.env.ErrorPolicy;
import dev.canter.env.TrainingState;
import dev.canter.env.settings.Binder;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.trainer.workers.WorkerMessages.MessageType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class WorkerMessagesTest {
    record Extremes(
            @Setting("1e-45") float tiny,
            @Setting("-inf") double infinite,
            @Setting("-0.0") double negativeZero,
            @Setting("9007199254740993") long large,
            @Setting("[0.1, 16777216]") List<Float> floats,
            @Setting("reset") ErrorPolicy choice,
            @Setting("010") String text) {}

    @Test
    void anEnvironmentsSettingsArriveUnchanged() {
        Extremes sent = Binder.defaults(Extremes.class);

        var received = roundTrip(new WorkerMessages.Environment("extremes", Binder.values("env", sent)));

        assertThat(Binder.bind(Extremes.class, "env", received.parameters())).isEqualTo(sent);
    }

    @Test
    void unboundedActionsStayUnbounded() {
        EnvSpec spec = EnvSpec.of(
                ObservationSpace.vector(3),
                ActionSpace.continuous(2, Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY));

        assertThat(roundTrip(spec)).isEqualTo(spec);
    }

    @Test
    void diagnosticsKeepTheirKinds() {
        var sent = new WorkerMessages.Diagnostics(Map.of(
                "count", 3, "on", true, "nested", Map.of("items", List.of(0.5, 1L << 40, "é".repeat(70_000)))));

        assertThat(roundTrip(sent)).isEqualTo(sent);
    }

    @Test
    void otherClassesOfNumberArriveAsLongsOrDoubles() {
        var sent = new WorkerMessages.Diagnostics(Map.of("whole", new AtomicLong(7), "half", new BigDecimal("0.5")));

        assertThat(roundTrip(sent).values()).isEqualTo(Map.of("whole", 7L, "half", 0.5));
    }

    @Test
    void aStackFrameMayLackItsFile() {
        var cause = new EnvFailure.Cause("Oops", "", List.of(new EnvFailure.Frame("Sim", "step", null, -1)));
        var sent = new EnvFailure("it broke", 2, 7, "step()", List.of(cause));

        assertThat(roundTrip(sent)).isEqualTo(sent);
    }

    @Test
    void aRowsStateMayBeLarge() {
        var state = new TrainingState(7, List.of(new byte[16 << 20]));

        assertThat(roundTrip(state)).isEqualTo(state);
    }

    @SuppressWarnings("unchecked")
    private static <R extends Record> R roundTrip(R body) {
        return (R) WorkerMessages.body(WorkerMessages.ofRecord(MessageType.DONE, body), body.getClass());
    }
}
