package dev.canter.trainer.ranks;

import dev.canter.reporting.Phase;
import dev.canter.reporting.Recorder;

/** Takes the timings of all ranks, and divides them by the number of ranks so that the reports show their mean. */
public record AveragingRecorder(Recorder target, int ranks) implements Recorder {
    @Override
    public void warning(String text) {
        target.warning(text);
    }

    @Override
    public void collected(long steps) {
        target.collected(steps);
    }

    @Override
    public void time(Phase phase, long nanos) {
        target.time(phase, nanos / ranks);
    }
}
