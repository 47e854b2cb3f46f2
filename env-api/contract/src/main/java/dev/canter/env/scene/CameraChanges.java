package dev.canter.env.scene;

import dev.canter.common.internal.Suggestions;
import dev.canter.common.validation.Problems;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Implements {@link Camera#with}. Values are parsed from their text, so they may be written as settings are. */
final class CameraChanges {
    private static final String NUMBER = "a number, such as 0.5 or 3e-4";
    private static final String INTEGER = "a whole number";

    private final Map<String, ?> changes;
    private final List<String> keys = new ArrayList<>();
    private final Problems problems = new Problems();

    CameraChanges(Map<String, ?> changes) {
        this.changes = changes;
    }

    Camera applyTo(Camera old) {
        Function<String, Double> number = text -> decimal(text).doubleValue();
        Function<String, Integer> integer = text -> decimal(text).intValueExact();
        double distance = read("cam_distance", old.camDistance(), number, NUMBER);
        double elevation = read("cam_elevation", old.camElevation(), number, NUMBER);
        double azimuth = read("cam_azimuth", old.camAzimuth(), number, NUMBER);
        List<Double> lookat = read("cam_lookat", old.camLookat(), CameraChanges::numbers, "a list such as [1, 2, 3]");
        boolean tracking = read("cam_tracking", old.camTracking(), CameraChanges::flag, "true or false");
        int row = read("cam_tracking_env_idx", old.camTrackingEnvIdx(), integer, INTEGER);
        int extra = read("cam_tracking_extra_envs", old.camTrackingExtraEnvs(), integer, INTEGER);
        double fov = read("cam_fov", old.camFov(), number, NUMBER);
        for (String key : new TreeSet<>(changes.keySet())) {
            if (keys.contains(key)) continue;
            problems.add("a camera has no key " + key + "." + Suggestions.didYouMean(key, keys) + " It has "
                    + String.join(", ", keys));
        }
        var camera = new AtomicReference<>(old);
        problems.collect(() -> camera.set(new Camera(distance, elevation, azimuth, lookat, tracking, row, extra, fov)));
        problems.throwIfAny();
        return camera.get();
    }

    /** The key's new value. If that cannot be parsed, the old one stands in, so that the other keys are checked. */
    private <T> T read(String key, T old, Function<String, T> parser, String expectation) {
        keys.add(key);
        if (!changes.containsKey(key)) return old;
        String text = String.valueOf(changes.get(key)).strip();
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | ArithmeticException e) {
            problems.require(false, key, text, expectation);
            return old;
        }
    }

    private static BigDecimal decimal(String text) {
        return new BigDecimal(text.replaceAll("(?<=\\d)_(?=\\d)", ""));
    }

    /** Parses {@code [1, 2, 3]}, {@code 1,2,3} or {@code []}. Items may be in quotes. */
    private static List<Double> numbers(String text) {
        String items =
                text.replaceAll("^\\[(.*)]$", "$1").replaceAll("[\"']", "").strip();
        if (items.isEmpty()) return List.of();
        return Arrays.stream(items.split(","))
                .map(item -> decimal(item.strip()).doubleValue())
                .toList();
    }

    private static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "y", "t", "1" -> true;
            case "false", "no", "off", "n", "f", "0" -> false;
            default -> throw new IllegalArgumentException(text);
        };
    }
}
