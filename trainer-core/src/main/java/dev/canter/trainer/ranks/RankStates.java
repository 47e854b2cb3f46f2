package dev.canter.trainer.ranks;

import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.trainer.run.NestedCheckpoints;
import dev.canter.trainer.workers.Workers;
import java.util.List;

/**
 * The followers' parts of a resume state. The tensors of rank 0 have their usual names, and those of rank k begin with
 * {@code rank.k.}. The weights and the optimiser are the same on all ranks, and are stored once.
 */
public final class RankStates {
    private static final String RANKS = "ranks";
    private static final String PREFIX = "rank.";
    private static final List<String> SHARED = List.of(Policy.PREFIX, "optimizer.");

    private RankStates() {}

    /** How many ranks the run had when it saved this state. */
    public static int count(Checkpoint state) {
        return Integer.parseInt(state.metadata().getOrDefault(RANKS, "1"));
    }

    public static void setCount(Checkpoint state, int ranks) {
        if (ranks > 1) state.put(RANKS, Integer.toString(ranks));
    }

    public static Checkpoint withoutShared(Checkpoint own) {
        return own.select(name -> SHARED.stream().noneMatch(name::startsWith));
    }

    /** Adds the states of ranks 1, 2 and so on to that of rank 0. */
    public static void add(Checkpoint state, List<Checkpoint> followers) {
        for (int i = 0; i < followers.size(); i++) NestedCheckpoints.put(state, prefix(i + 1), followers.get(i));
        setCount(state, followers.size() + 1);
    }

    /** The state as a follower would have saved it. A rank that the saved run did not have begins new episodes. */
    public static Checkpoint of(int rank, Checkpoint state) {
        Checkpoint own = NestedCheckpoints.overlay(state, prefix(rank), state.select(name -> !name.startsWith(PREFIX)));
        if (rank >= count(state)) Workers.forgetEpisodes(own);
        return own;
    }

    private static String prefix(int rank) {
        return PREFIX + rank + ".";
    }
}
