package dev.canter.backends.nav.task;

import dev.canter.backends.nav.camera.CameraOptics;
import dev.canter.backends.nav.camera.SensorRenderer;
import dev.canter.backends.nav.map.TopDownMap;
import dev.canter.backends.nav.map.Trail;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.Goals;
import dev.canter.backends.text.TextPainter;
import dev.canter.env.scene.Color;
import dev.canter.env.scene.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Paints the video frames of one row: the agent's view, with its camera images in a corner, beside the map. */
final class NavVideoPainter {
    private static final Color TEXT = new Color(0.95, 0.95, 0.95);
    private static final Color SUCCESS_TEXT = new Color(0.5, 1, 0.55);
    private static final int BACKGROUND = 0x20;

    private final SenseSettings senses;
    private final AgentCameras cameras;
    private final TopDownMap map;
    private final ActiveEpisode episode;
    private final AgentMotion agent;
    private final EpisodeScore score;
    private final Trail trail;

    /** Each frame shows the state that the last four arguments have at the time. */
    NavVideoPainter(
            NavigationSettings settings,
            int timeLimit,
            ActiveEpisode episode,
            AgentMotion agent,
            EpisodeScore score,
            Trail trail) {
        senses = settings.senses();
        cameras = new AgentCameras(senses);
        map = new TopDownMap(settings.map(), timeLimit);
        this.episode = episode;
        this.agent = agent;
        this.score = score;
        this.trail = trail;
    }

    Frame paint(int width, int height, String episodeName) {
        var frame = new Frame(width, height);
        Arrays.fill(frame.rgb(), (byte) BACKGROUND);
        int captionHeight = height / 9;
        int viewHeight = height - captionHeight;
        int viewWidth = width / 2;
        int mapWidth = width - viewWidth;
        if (viewWidth == 0) return frame;
        frame.paste(renderView(viewWidth, viewHeight), 0, 0, viewWidth, viewHeight);
        frame.paste(map.paint(mapWidth, viewHeight, episode, trail), viewWidth, 0, mapWidth, viewHeight);
        int inset = Math.min(viewWidth, viewHeight) / 4;
        List<Frame> images = sensorImages();
        for (int i = 0; i < images.size(); i++) frame.paste(images.get(i), i * inset, viewHeight - inset, inset, inset);

        String text = caption(episodeName);
        double textHeight = Math.min(captionHeight * 0.32, 0.95 * width / Math.max(text.length(), 60));
        Color color = score.success() ? SUCCESS_TEXT : TEXT;
        if (textHeight >= 3) {
            TextPainter.draw(frame, text, width / 2.0, height - captionHeight / 2.0, textHeight, color);
        }
        return frame;
    }

    /** Renders the view of the agent's camera in colour, at the highest resolution that fits. */
    private Frame renderView(int maxWidth, int maxHeight) {
        boolean hasRgb = senses.sensors().contains(SenseSettings.Sensor.RGB);
        CameraOptics optics = hasRgb ? senses.rgb() : senses.depth().optics();
        double scale = Math.min((double) maxWidth / optics.width(), (double) maxHeight / optics.height());
        var view = new Frame(Math.max(1, (int) (scale * optics.width())), Math.max(1, (int) (scale * optics.height())));
        var renderer = new SensorRenderer(optics.sized(view.width(), view.height()));
        AgentCameras.look(renderer, episode.scene(), agent);
        renderer.color(episode.scene().mesh(), view.rgb());
        return view;
    }

    /** The images that the policy receives. Depth is shown in grey, on a square-root scale. */
    private List<Frame> sensorImages() {
        cameras.render(episode.scene(), agent);
        List<Frame> images = new ArrayList<>();
        if (cameras.rgb().length > 0) {
            images.add(new Frame(senses.rgb().width(), senses.rgb().height(), cameras.rgb()));
        }
        if (cameras.depth().length == 0) return images;
        SenseSettings.Depth depth = senses.depth();
        var grey = new Frame(depth.width(), depth.height());
        float farthest = depth.normalizeDepth() ? 1 : depth.maxDepth();
        for (int i = 0; i < grey.rgb().length; i++) {
            grey.rgb()[i] = (byte) (255 * Math.sqrt(cameras.depth()[i / 3] / farthest));
        }
        images.add(grey);
        return images;
    }

    private String caption(String episodeName) {
        String category = episode.goals().map(Goals::category).orElse("");
        String goal = category.isEmpty() ? "goal" : category;
        String state = score.success() ? "reached" : String.format(Locale.ROOT, "%4.1f m away", score.distance());
        return String.format(Locale.ROOT, "%s   step %3d   %s %s", episodeName, trail.steps(), goal, state);
    }
}
