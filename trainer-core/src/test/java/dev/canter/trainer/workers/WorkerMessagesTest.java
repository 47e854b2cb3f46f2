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
import java.util.List;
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
    void aRowsStateMayExceedJacksonsLimitOnText() {
        var state = new TrainingState(7, List.of(new byte[16 << 20]));

        assertThat(roundTrip(state)).isEqualTo(state);
    }

    @SuppressWarnings("unchecked")
    private static <R extends Record> R roundTrip(R body) {
        return (R) WorkerMessages.body(WorkerMessages.ofJson(MessageType.DONE, body), body.getClass());
    }
}
