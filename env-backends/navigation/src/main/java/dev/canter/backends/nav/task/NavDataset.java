package dev.canter.backends.nav.task;

import dev.canter.backends.nav.episodes.EpisodeNumbering;
import dev.canter.backends.nav.episodes.EpisodeSet;
import dev.canter.backends.nav.episodes.SceneAssignment;
import dev.canter.common.internal.Counts;
import dev.canter.env.Dataset;
import dev.canter.env.EnvOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Presents a set of navigation episodes to training and evaluation, and describes it for the log. */
final class NavDataset implements Dataset {
    private static final int LISTED_ROWS = 16;
    private static final int LISTED_SCENES = 4;

    private final EpisodeSet episodes;
    private final EnvOptions options;
    private final EpisodeNumbering numbering;

    NavDataset(EpisodeSet episodes, EnvOptions options) {
        this.episodes = episodes;
        this.options = options;
        numbering = new EpisodeNumbering(episodes);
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
        var assignment = new SceneAssignment(scenes, options);
        int listed = rows <= LISTED_ROWS ? rows : 2;
        for (int row = 0; row < listed; row++) {
            lines.add("  environment " + row + ": " + names(assignment.scenesOf(row)));
        }
        if (listed < rows) lines.add("  and so on for " + rows + " environments, which together have every scene");
        return lines;
    }

    private String names(int[] scenes) {
        var names = new StringJoiner(", ");
        for (int i = 0; i < Math.min(scenes.length, LISTED_SCENES); i++) {
            names.add(episodes.scenes().get(scenes[i]).name());
        }
        return names + (scenes.length > LISTED_SCENES ? " and " + (scenes.length - LISTED_SCENES) + " more" : "");
    }
}
