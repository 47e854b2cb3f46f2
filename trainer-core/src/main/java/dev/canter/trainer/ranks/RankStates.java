package dev.canter.trainer.ranks;

import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.trainer.workers.Workers;
import java.util.List;

/**
 * The followers' parts of a resume state. The leader's tensors have their usual names, and those of rank k begin with
 * {@code rank.k.}; what all ranks share is stored once.
 */
public final class RankStates {
    private static final String RANKS = "ranks";
    private static final String PREFIX = "rank.";
    private static final List<String> SHARED = List.of(Policy.PREFIX, "optimizer.");

    private RankStates() {}

    /** How many ranks saved it. */
    public static int ranks(Checkpoint state) {
        return Integer.parseInt(state.metadata().getOrDefault(RANKS, "1"));
    }

    static Checkpoint withoutShared(Checkpoint own) {
        return own.select(name -> SHARED.stream().noneMatch(name::startsWith));
    }

    static void add(Checkpoint leaders, List<Checkpoint> followers) {
        for (int rank = 1; rank <= followers.size(); rank++) {
            String prefix = prefix(rank);
            Checkpoint own = followers.get(rank - 1);
            own.tensors().forEach((name, tensor) -> leaders.put(prefix + name, tensor));
            own.metadata().forEach((key, text) -> {
                if (!text.equals(leaders.metadata().get(key))) leaders.put(prefix + key, text);
            });
        }
        leaders.put(RANKS, Integer.toString(followers.size() + 1));
    }

    /** For a state without episodes, in which the leader's part can stand for every rank's. */
    public static void shareAmong(Checkpoint leaders, int ranks) {
        if (ranks > 1) leaders.put(RANKS, Integer.toString(ranks));
    }

    /** The state as a follower would have saved it. One that was not there then begins new episodes. */
    public static Checkpoint seenBy(int rank, Checkpoint state) {
        String prefix = prefix(rank);
        Checkpoint view = state.select(name -> !name.startsWith(PREFIX));
        state.tensors().forEach((name, tensor) -> {
            if (name.startsWith(prefix)) view.put(name.substring(prefix.length()), tensor);
        });
        state.metadata().forEach((key, text) -> {
            if (key.startsWith(prefix)) view.put(key.substring(prefix.length()), text);
        });
        if (rank >= ranks(state)) Workers.forgetEpisodes(view);
        return view;
    }

    private static String prefix(int rank) {
        return PREFIX + rank + ".";
    }
}
