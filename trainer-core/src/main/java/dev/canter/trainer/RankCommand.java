package dev.canter.trainer;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.canter.reporting.Phase;
import dev.canter.trainer.run.StopCause;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@link Leader} tells each {@link Follower} to do. All but {@link End} are answered with a {@link Reply}. */
@JsonTypeInfo(use = JsonTypeInfo.Id.MINIMAL_CLASS)
sealed interface RankCommand {
    /** Collect and learn, from this point of the run. */
    record Iterate(long steps, long updates, boolean sendChecksum) implements RankCommand {}

    /** Send the rank's part of the resume state, and then reply with a checksum. */
    record Save() implements RankCommand {}

    record CloseEnvironments() implements RankCommand {}

    /** Only reply. This tells the followers that rank 0 is alive, and rank 0 of their signals. */
    record Poll() implements RankCommand {}

    record End(RunEnd end) implements RankCommand {}

    /**
     * A follower's answer to a command.
     *
     * @param stats the figures of the update, after {@link Iterate}
     * @param nanos the time in each phase since the last reply
     * @param stop why this rank wants the run to stop, if it does
     * @param checksum of the weights, or 0 if the command did not ask for it
     */
    record Reply(
            UpdateStats.@Nullable Serialized stats,
            FaultCounts faults,
            Map<Phase, Long> nanos,
            List<String> warnings,
            @Nullable StopCause stop,
            long checksum) {}
}
