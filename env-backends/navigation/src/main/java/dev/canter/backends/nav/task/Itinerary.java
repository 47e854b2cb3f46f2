package dev.canter.backends.nav.task;

import dev.canter.backends.nav.episodes.EpisodeOrder;
import dev.canter.backends.nav.episodes.Episodes;
import dev.canter.backends.nav.episodes.Numbering;
import dev.canter.backends.nav.episodes.OrderSettings;
import dev.canter.backends.nav.episodes.SceneAssignment;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.TripDrawer;
import dev.canter.env.EnvOptions;
import dev.canter.env.Episode;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which episode a row plays next, and remembers which it is playing. */
final class Itinerary {
    private final OrderSettings settings;
    private final Episodes episodes;
    private final EnvOptions options;
    private final Numbering numbering;
    private final TripDrawer drawer = new TripDrawer();
    private @Nullable EpisodeOrder order;
    private int scene;
    private int index;

    Itinerary(OrderSettings settings, Episodes episodes, EnvOptions options) {
        this.settings = settings;
        this.episodes = episodes;
        this.options = options;
        numbering = new Numbering(episodes);
    }

    void next(Episode episode, ActiveEpisode trip) {
        if (episode.hasNumber()) {
            long number = episode.number();
            do {
                scene = numbering.scene(number);
                index = numbering.index(number++);
                // An evaluation never puts another episode in the place of the one that it was asked for.
            } while (!options.evaluation() && !episodes.isPossible(scene, index));
        } else if (!options.evaluation()) {
            // An evaluation plays by number. Between those its rows stay where they are, and load no scene in vain.
            drawPossible(episode);
        }
        layOut(trip);
    }

    private void drawPossible(Episode episode) {
        if (order == null) {
            int[] hand = new SceneAssignment(episodes.scenes().size(), options).hand(episode.row());
            order = new EpisodeOrder(settings, episodes, hand, episode.random());
        }
        long passedOver = 0;
        while (true) {
            order.next(episode.random());
            scene = order.scene();
            index = order.index();
            if (episodes.isPossible(scene, index)) return;
            // So many in a row include a whole pass: this row's share has none, and it turns to all the scenes.
            if (++passedOver >= 2 * order.passLength()) {
                int[] all = IntStream.range(0, episodes.scenes().size()).toArray();
                order = new EpisodeOrder(settings, episodes, all, episode.random());
                passedOver = 0;
            }
        }
    }

    /** Whether the present episode can be played. One that was saved may not be, if its scene or the body changed. */
    boolean isPossible() {
        return episodes.isPossible(scene, index);
    }

    void layOut(ActiveEpisode trip) {
        episodes.begin(scene, index, drawer, trip);
    }

    void countStep() {
        if (order != null) order.countStep();
    }

    String name() {
        return episodes.name(scene, index);
    }

    /** Tells this set of episodes from another, wherever its files lie. */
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
