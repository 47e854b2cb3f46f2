package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.EnvFactory;
import dev.canter.env.NoParameters;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.EnvSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnpackedModelTest {
    @TempDir
    Path folder;

    @Test
    void aFactoryMayUnpackItsModelWhenItFirstBuildsAnEnvironment() {
        TrainingResult result = TinyRuns.tiny(Training.of(new UnpackingFactory()), folder.resolve("run"))
                .run();

        assertThat(result.ending()).isEqualTo(TrainingResult.Ending.FINISHED);
    }

    @Test
    void checkingTheSettingsDoesNotReadTheModel() {
        var factory = new UnpackingFactory() {
            @Override
            public EnvSpec spec(NoParameters parameters) {
                return new CountingEnv().spec();
            }
        };
        Training training =
                TinyRuns.tiny(Training.of(factory), folder.resolve("run")).build();

        assertThat(training.config().env().id()).isEqualTo("unpacking");
        assertThat(folder).isEmptyDirectory();
    }

    private class UnpackingFactory implements EnvFactory<NoParameters> {
        private final Path model = folder.resolve("model.xml");

        @Override
        public String name() {
            return "unpacking";
        }

        @Override
        public Class<NoParameters> parameterType() {
            return NoParameters.class;
        }

        @Override
        public List<Path> modelFiles(NoParameters parameters) {
            return List.of(model);
        }

        @Override
        public VectorEnv create(NoParameters parameters, Shard shard) {
            try {
                Files.writeString(model, "<model/>");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return VectorEnv.of(CountingEnv::new, shard);
        }
    }
}
