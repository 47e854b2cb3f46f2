package dev.canter.trainer;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.trainer.ranks.BufferedRecorder;
import dev.canter.trainer.ranks.RankConnection;
import dev.canter.trainer.ranks.RankStates;
import dev.canter.trainer.run.StopRequest;
import org.jspecify.annotations.Nullable;

/** The loop of every rank but rank 0: it carries out the commands of the {@link Leader}, and decides nothing. */
record Follower(RankConnection ranks, Rank rank, BufferedRecorder recorder, StopRequest stop) {
    RunEnd run() {
        while (true) {
            switch (ranks.receive(RankCommand.class)) {
                case RankCommand.Iterate command -> {
                    rank.progress().moveTo(command.steps(), command.updates());
                    reply(rank.iterate().serialize(), command.sendChecksum());
                }
                case RankCommand.Save _ -> {
                    stop.holdInterrupt();
                    var state = new Checkpoint();
                    rank.save(state);
                    ranks.sendCheckpoint(RankStates.withoutShared(state));
                    reply(null, true);
                }
                case RankCommand.CloseEnvironments _ -> {
                    rank.closeEnvironments();
                    reply(null, false);
                }
                case RankCommand.Poll _ -> reply(null, false);
                case RankCommand.End(RunEnd end) -> {
                    return end;
                }
            }
        }
    }

    private void reply(UpdateStats.@Nullable Serialized stats, boolean withChecksum) {
        stop.holdInterrupt();
        ranks.send(new RankCommand.Reply(
                stats,
                rank.faults(),
                recorder.drainTimes(),
                recorder.drainWarnings(),
                stop.cause().orElse(null),
                withChecksum ? rank.weightsChecksum() : 0));
    }
}
