package dev.canter.trainer.ranks;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointBytes;
import dev.canter.trainer.run.RunProgress;
import dev.canter.trainer.run.StopRequest;
import java.util.Optional;

/** Carries out the leader's orders on one of the other ranks. */
public record Follower(
        RankConnection team, Member member, RunProgress progress, BufferedRecorder notebook, StopRequest stop) {
    /** Returns the last order. */
    public RankCommand.End follow() {
        while (true) {
            switch (RankCommand.decode(team.broadcast(RankConnection.NOTHING))) {
                case RankCommand.Iterate order -> {
                    progress.moveTo(order.steps(), order.updates());
                    reply(Optional.of(member.iterate()), order.compare());
                }
                case RankCommand.Save _ -> {
                    stop.holdInterrupt();
                    var state = new Checkpoint();
                    member.save(state);
                    reply(Optional.empty(), true);
                    team.gather(CheckpointBytes.encode(RankStates.withoutShared(state)));
                }
                case RankCommand.Close _ -> {
                    member.closeEnvironments();
                    reply(Optional.empty(), false);
                }
                case RankCommand.Poll _ -> reply(Optional.empty(), false);
                case RankCommand.End end -> {
                    return end;
                }
            }
        }
    }

    private void reply(Optional<UpdateStats> tally, boolean withDigest) {
        stop.holdInterrupt();
        team.gather(new Reply(
                        tally,
                        member.mishaps(),
                        notebook.drainTimes(),
                        notebook.drainWarnings(),
                        stop.cause(),
                        withDigest ? member.digest() : "")
                .encode());
    }
}
