package dev.canter.policy.network;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import dev.canter.common.BadInputException;
import dev.canter.policy.layer.Angle;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.Embedding;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.LayerType;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import dev.canter.policy.vision.AveragePool;
import dev.canter.policy.vision.Conv;
import dev.canter.policy.vision.Crop;
import dev.canter.policy.vision.Flatten;
import dev.canter.policy.vision.GroupNorm;
import dev.canter.policy.vision.MaxPool;
import dev.canter.policy.vision.Residual;
import dev.canter.policy.vision.Resize;
import dev.canter.policy.vision.SqueezeExcite;
import java.util.Map;
import java.util.ServiceLoader;

/**
 * Converts a {@link NetworkSpec} to and from the JSON that checkpoints store. A layer's type is stored as a registered
 * name, never as a class name, so a file cannot make the JVM load a class of its choosing.
 */
final class NetworkJson {
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    private interface Typed {}

    /** Leaves out an empty map of extra heads, so that a network without them is stored as it always was. */
    private interface OptionalExtraHeads {
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, LayerSpec> extraHeads();
    }

    private static final Map<String, Class<? extends LayerSpec>> BUILT_IN = Map.ofEntries(
            Map.entry("dense", Dense.class),
            Map.entry("sequential", Sequential.class),
            Map.entry("angle", Angle.class),
            Map.entry("embedding", Embedding.class),
            Map.entry("conv", Conv.class),
            Map.entry("group_norm", GroupNorm.class),
            Map.entry("max_pool", MaxPool.class),
            Map.entry("average_pool", AveragePool.class),
            Map.entry("flatten", Flatten.class),
            Map.entry("residual", Residual.class),
            Map.entry("squeeze_excite", SqueezeExcite.class),
            Map.entry("resize", Resize.class),
            Map.entry("crop", Crop.class));

    private NetworkJson() {}

    static String write(NetworkSpec spec) {
        try {
            String json = mapper().writeValueAsString(spec);
            // Reading it back makes an unregistered layer type fail now, and not when the checkpoint is needed.
            read(json, "the policy");
            return json;
        } catch (JsonProcessingException e) {
            throw new BadInputException(
                    "the network cannot be stored: " + e.getOriginalMessage()
                            + "; make each layer a public record of plain values",
                    e);
        }
    }

    static NetworkSpec read(String json, String source) {
        try {
            return mapper().readValue(json, NetworkSpec.class);
        } catch (InvalidTypeIdException e) {
            throw new BadInputException(
                    source + " has a layer of unknown type " + e.getTypeId()
                            + "; put its code on the class path and register it as a " + LayerType.class.getName(),
                    e);
        } catch (JsonProcessingException e) {
            throw new BadInputException(
                    source + " describes a network that cannot be built: " + e.getOriginalMessage()
                            + "; use the release that wrote it, or a later one",
                    e);
        }
    }

    private static ObjectMapper mapper() {
        ObjectMapper mapper = new ObjectMapper()
                .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .addMixIn(LayerSpec.class, Typed.class)
                .addMixIn(TowerSpec.class, OptionalExtraHeads.class);
        BUILT_IN.forEach((name, type) -> mapper.registerSubtypes(new NamedType(type, name)));
        for (LayerType type : ServiceLoader.load(LayerType.class)) {
            mapper.registerSubtypes(new NamedType(type.specType(), type.name()));
        }
        return mapper;
    }
}
