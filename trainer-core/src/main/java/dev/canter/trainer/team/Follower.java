package dev.canter.trainer.team;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointBytes;
import dev.canter.trainer.run.Progress;
import dev.canter.trainer.stop.StopRequest;
import java.util.Optional;

/** Carries out the leader's orders on one of the other ranks. */
public record Follower(Team team, Member member, Progress progress, Notebook notebook, StopRequest stop) {
    /** Returns the last order. */
    public Order.End follow() {
        while (true) {
            switch (Order.decode(team.broadcast(Team.NOTHING))) {
                case Order.Iterate order -> {
                    progress.moveTo(order.steps(), order.updates());
                    reply(Optional.of(member.iterate()), order.compare());
                }
                case Order.Save _ -> {
                    stop.holdInterrupt();
                    var state = new Checkpoint();
                    member.save(state);
                    reply(Optional.empty(), true);
                    team.gather(CheckpointBytes.encode(RankStates.withoutShared(state)));
                }
                case Order.Close _ -> {
                    member.closeEnvironments();
                    reply(Optional.empty(), false);
                }
                case Order.Poll _ -> reply(Optional.empty(), false);
                case Order.End end -> {
                    return end;
                }
            }
        }
    }

    private void reply(Optional<Tally> tally, boolean withDigest) {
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
