package dev.canter.backends.nav.task;

import dev.canter.backends.nav.episodes.Episodes;
import dev.canter.backends.nav.episodes.Numbering;
import dev.canter.backends.nav.episodes.SceneAssignment;
import dev.canter.common.internal.Counts;
import dev.canter.env.Dataset;
import dev.canter.env.EnvOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A set of episodes, as trainers and evaluations see it. */
final class Split implements Dataset {
    private static final int LISTED_ROWS = 16;
    private static final int LISTED_SCENES = 4;

    private final Episodes episodes;
    private final EnvOptions options;
    private final Numbering numbering;

    Split(Episodes episodes, EnvOptions options) {
        this.episodes = episodes;
        this.options = options;
        numbering = new Numbering(episodes);
    }

    @Override
    public long episodes() {
        return episodes.total();
    }

    @Override
    public String name(long episode) {
        return episodes.name(numbering.scene(episode), numbering.index(episode));
    }

    @Override
    public long leftOut() {
        return episodes.leftOut();
    }

    @Override
    public List<String> describe() {
        int scenes = episodes.scenes().size();
        int rows = options.rowsPerRank();
        List<String> lines = new ArrayList<>();
        lines.add("Episodes: " + episodes() + " in " + Counts.of(scenes, "scene") + ", from " + episodes.origin());
        lines.addAll(episodes.describeLeftOut());
        if (options.evaluation()) return lines;
        var deal = new SceneAssignment(scenes, options);
        int listed = rows <= LISTED_ROWS ? rows : 2;
        for (int row = 0; row < listed; row++) lines.add("  environment " + row + ": " + names(deal.hand(row)));
        if (listed < rows) lines.add("  and so on for " + rows + " environments, which together have every scene");
        return lines;
    }

    private String names(int[] hand) {
        return Arrays.stream(hand)
                        .limit(LISTED_SCENES)
                        .mapToObj(scene -> episodes.scenes().get(scene).name())
                        .collect(Collectors.joining(", "))
                + (hand.length > LISTED_SCENES ? " and " + (hand.length - LISTED_SCENES) + " more" : "");
    }
}
