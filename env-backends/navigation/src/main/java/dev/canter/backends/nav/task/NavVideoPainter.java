package dev.canter.backends.nav.task;

import dev.canter.backends.nav.map.TopDownMap;
import dev.canter.backends.nav.map.Trail;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.Goals;
import dev.canter.backends.nav.sight.Optics;
import dev.canter.backends.nav.sight.SensorRenderer;
import dev.canter.backends.render.Lettering;
import dev.canter.env.scene.Color;
import dev.canter.env.scene.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Paints a row for a video: the agent's view, with what its own cameras get in a corner, beside the map. */
final class NavVideoPainter {
    private static final Color TEXT = new Color(0.95, 0.95, 0.95);
    private static final Color WON = new Color(0.5, 1, 0.55);
    private static final int BACKGROUND = 0x20;

    /** What there is to paint. */
    record Moment(ActiveEpisode trip, Walker walker, Score score, Trail trail, String episode) {}

    private final SenseSettings senses;
    private final Optics optics;
    private final Cameras cameras;
    private final TopDownMap map;
    private Optics shown;
    private SensorRenderer eye;

    NavVideoPainter(NavigationSettings settings, int timeLimit) {
        senses = settings.senses();
        optics = senses.sensors().contains(SenseSettings.Sensor.RGB)
                ? senses.rgb().optics()
                : senses.depth().optics();
        cameras = new Cameras(senses);
        map = new TopDownMap(settings.map(), timeLimit);
        shown = optics;
        eye = new SensorRenderer(shown);
    }

    Frame paint(int width, int height, Moment now) {
        var frame = new Frame(width, height);
        Arrays.fill(frame.rgb(), (byte) BACKGROUND);
        int caption = height / 9;
        int down = height - caption;
        int across = width / 2;
        if (across == 0) return frame;
        frame.paste(view(across, down, now), 0, 0, across, down);
        frame.paste(map.paint(width - across, down, now.trip(), now.trail()), across, 0, width - across, down);
        cameras.shoot(now.trip().scene(), now.walker());
        int inset = Math.min(across, down) / 4;
        List<Frame> inputs = inputs();
        for (int i = 0; i < inputs.size(); i++) frame.paste(inputs.get(i), i * inset, down - inset, inset, inset);

        String text = caption(now);
        double letter = Math.min(caption * 0.32, 0.95 * width / Math.max(text.length(), 60));
        if (letter >= 3) {
            Lettering.draw(
                    frame,
                    text,
                    width / 2.0,
                    height - caption / 2.0,
                    letter,
                    now.score().success() ? WON : TEXT);
        }
        return frame;
    }

    private Frame view(int across, int down, Moment now) {
        double scale = Math.min((double) across / optics.width(), (double) down / optics.height());
        Optics wanted =
                optics.sized(Math.max(1, (int) (scale * optics.width())), Math.max(1, (int) (scale * optics.height())));
        if (!wanted.equals(shown)) {
            shown = wanted;
            eye = new SensorRenderer(shown);
        }
        var view = new Frame(shown.width(), shown.height());
        Cameras.look(eye, now.trip().scene(), now.walker());
        eye.color(now.trip().scene().mesh(), view.rgb());
        return view;
    }

    private List<Frame> inputs() {
        List<Frame> inputs = new ArrayList<>();
        if (cameras.rgb().length > 0) {
            inputs.add(new Frame(senses.rgb().width(), senses.rgb().height(), cameras.rgb()));
        }
        if (cameras.depth().length == 0) return inputs;
        SenseSettings.Depth depth = senses.depth();
        var grey = new Frame(depth.width(), depth.height());
        float farthest = depth.normalizeDepth() ? 1 : depth.maxDepth();
        for (int i = 0; i < grey.rgb().length; i++) {
            grey.rgb()[i] = (byte) (255 * Math.sqrt(cameras.depth()[i / 3] / farthest));
        }
        inputs.add(grey);
        return inputs;
    }

    private static String caption(Moment now) {
        String goal = now.trip()
                .goals()
                .map(Goals::category)
                .filter(name -> !name.isEmpty())
                .orElse("goal");
        String state = now.score().success()
                ? "reached"
                : String.format(Locale.ROOT, "%4.1f m away", now.score().distance());
        return String.format(
                Locale.ROOT, "%s   step %3d   %s %s", now.episode(), now.trail().steps(), goal, state);
    }
}
