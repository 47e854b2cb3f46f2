package dev.canter.backends.nav.task;

import dev.canter.backends.nav.episodes.EpisodeNumbering;
import dev.canter.backends.nav.episodes.EpisodeOrder;
import dev.canter.backends.nav.episodes.EpisodeSet;
import dev.canter.backends.nav.episodes.OrderSettings;
import dev.canter.backends.nav.episodes.SceneAssignment;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.EpisodeSampler;
import dev.canter.env.EnvOptions;
import dev.canter.env.Episode;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the episode that a row plays next, and remembers which one it is playing. */
final class EpisodeSelector {
    private final OrderSettings settings;
    private final EpisodeSet episodes;
    private final EnvOptions options;
    private final EpisodeNumbering numbering;
    private final EpisodeSampler sampler = new EpisodeSampler();
    private @Nullable EpisodeOrder order;
    private int scene;
    private int index;

    EpisodeSelector(OrderSettings settings, EpisodeSet episodes, EnvOptions options) {
        this.settings = settings;
        this.episodes = episodes;
        this.options = options;
        numbering = new EpisodeNumbering(episodes);
    }

    /** Sets up the episode with the requested number, or else the next one in the training order. */
    void next(Episode request, ActiveEpisode out) {
        if (request.hasNumber()) {
            long number = request.number();
            // Training skips an impossible episode. An evaluation must play the one that it asked for, or fail.
            do {
                scene = numbering.scene(number);
                index = numbering.index(number++);
            } while (!options.evaluation() && !episodes.isPossible(scene, index));
        } else if (!options.evaluation()) {
            // An evaluation discards unnumbered episodes, so there a row repeats its last one and loads no new scene.
            advanceToPossible(request);
        }
        setUp(out);
    }

    private void advanceToPossible(Episode request) {
        if (order == null) {
            int[] assigned = new SceneAssignment(episodes.scenes().size(), options).scenesOf(request.row());
            order = new EpisodeOrder(settings, episodes, assigned, request.random());
        }
        long skipped = 0;
        while (true) {
            order.next(request.random());
            scene = order.scene();
            index = order.index();
            if (episodes.isPossible(scene, index)) return;
            // Twice a pass's length includes a whole pass, so this row's scenes have no possible episode. Use all.
            if (++skipped >= 2 * order.passLength()) {
                int[] all = IntStream.range(0, episodes.scenes().size()).toArray();
                order = new EpisodeOrder(settings, episodes, all, request.random());
                skipped = 0;
            }
        }
    }

    /** Whether the current episode can be played. A saved one may not be, if its scene or the body has changed. */
    boolean isPossible() {
        return episodes.isPossible(scene, index);
    }

    void setUp(ActiveEpisode out) {
        episodes.setUp(scene, index, sampler, out);
    }

    void countStep() {
        if (order != null) order.countStep();
    }

    String name() {
        return episodes.name(scene, index);
    }

    /** A hash of the scenes' names and sizes, by which a resume detects another dataset. Paths are not part of it. */
    long fingerprint() {
        long sum = 0;
        for (int i = 0; i < episodes.scenes().size(); i++) {
            sum = 1_000_003 * sum + 31L * episodes.scenes().get(i).fileName().hashCode() + episodes.count(i);
        }
        return sum;
    }

    void save(DataOutput out) throws IOException {
        out.writeInt(scene);
        out.writeInt(index);
        out.writeBoolean(order != null);
        if (order != null) order.save(out);
    }

    void load(DataInput in) throws IOException {
        scene = in.readInt();
        index = in.readInt();
        order = in.readBoolean() ? EpisodeOrder.load(settings, episodes, in) : null;
    }
}
