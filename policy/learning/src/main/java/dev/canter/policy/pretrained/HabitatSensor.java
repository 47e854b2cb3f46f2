package dev.canter.policy.pretrained;

import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.spec.InputSpec;
import java.util.EnumSet;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The inputs of the recurrent memory in habitat-baselines, in the order in which it concatenates them. Except for
 * {@code CAMERAS}, {@code PLAIN} and {@code PREVIOUS_ACTION}, a constant is named after its observation group.
 */
enum HabitatSensor {
    CAMERAS("visual"),
    /** Any other vector, which enters as it is. */
    PLAIN(""),
    POINTGOAL_WITH_GPS_COMPASS("tgt_embeding"),
    POINTGOAL("pointgoal_embedding"),
    PROXIMITY("proximity_embedding"),
    HEADING("heading_embedding"),
    OBJECTGOAL("obj_categories_embedding"),
    COMPASS("compass_embedding"),
    GPS("gps_embedding"),
    IMAGEGOAL("imagegoal"),
    INSTANCE_IMAGEGOAL("instance_imagegoal"),
    PREVIOUS_ACTION("prev_action_embedding");

    /** The name of its layer; for images, what the names of the encoder and its linear layer start with. */
    final String layer;

    HabitatSensor(String layer) {
        this.layer = "net." + layer;
    }

    static HabitatSensor ofImage(InputSpec input) {
        return named(input, CAMERAS, Stream.of(IMAGEGOAL, INSTANCE_IMAGEGOAL));
    }

    static HabitatSensor ofVector(InputSpec input) {
        if (input.readsPreviousAction()) return PREVIOUS_ACTION;
        return named(input, PLAIN, EnumSet.range(POINTGOAL_WITH_GPS_COMPASS, GPS).stream());
    }

    private static HabitatSensor named(InputSpec input, HabitatSensor otherwise, Stream<HabitatSensor> among) {
        return among.filter(sensor -> sensor.group().equals(input.name()))
                .findFirst()
                .orElse(otherwise);
    }

    @SuppressWarnings("EnumOrdinal") // the constants are declared in that order
    int fileOrder() {
        return ordinal();
    }

    String group() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The last part of a parameter's name, such as {@code .weight}, which is the same in Canter and in Habitat. */
    static String suffix(ParameterSpec parameter) {
        return parameter.name().substring(Math.max(0, parameter.name().lastIndexOf('.')));
    }
}
