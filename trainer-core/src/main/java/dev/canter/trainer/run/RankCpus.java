package dev.canter.trainer.run;

import dev.canter.transport.ranks.RankPlacement;
import java.util.List;
import java.util.Map;

/** Divides {@code env.cpu_ids} among the ranks of a machine. */
final class RankCpus {
    private static final List<String> LOCAL_RANK_VARIABLES = List.of("OMPI_COMM_WORLD_LOCAL_RANK", "SLURM_LOCALID");

    private RankCpus() {}

    /** Each rank gets consecutive entries. With more ranks than CPUs, ranks share one. */
    static List<Integer> of(List<Integer> ids, RankPlacement placement, Map<String, String> environment) {
        if (ids.isEmpty()) return ids;
        int ranks = placement.ranksHere();
        int rank = localRank(placement, environment);
        int from = (int) ((long) ids.size() * rank / ranks);
        int to = (int) ((long) ids.size() * (rank + 1) / ranks);
        return ids.subList(from, Math.max(to, from + 1));
    }

    /** This rank's number among those on its machine. */
    static int localRank(RankPlacement placement, Map<String, String> environment) {
        if (placement.size() == placement.ranksHere()) return placement.rank();
        int given = LOCAL_RANK_VARIABLES.stream()
                .map(name -> environment.getOrDefault(name, ""))
                .filter(text -> text.matches("\\d{1,9}"))
                .mapToInt(Integer::parseInt)
                .findFirst()
                .orElse(placement.rank());
        return given % placement.ranksHere();
    }
}
