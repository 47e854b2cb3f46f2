import org.jspecify.annotations.NullMarked;

/** The built-in environments. They are reached by name; engines are exported for tasks of your own. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.backends {
    requires transitive dev.canter.env;
    requires com.fasterxml.jackson.databind;
    requires java.desktop; // the playback window, and textures
    requires static org.jspecify;

    exports dev.canter.backends.mujoco;
    exports dev.canter.backends.mujoco.setup to
            dev.canter.apps;
    exports dev.canter.backends.nav to
            dev.canter.apps;

    // Settings are bound to the parameter records by reflection.
    opens dev.canter.backends.arm to
            dev.canter.env;
    opens dev.canter.backends.classic to
            dev.canter.env;
    opens dev.canter.backends.nav.episodes to
            dev.canter.env;
    opens dev.canter.backends.nav.floor to
            dev.canter.env;
    opens dev.canter.backends.nav.map to
            dev.canter.env;
    opens dev.canter.backends.nav.task to
            dev.canter.env;
    opens dev.canter.backends.robot to
            dev.canter.env;
    opens dev.canter.backends.robot.terms to
            dev.canter.env;
    opens dev.canter.backends.gym to
            dev.canter.env;
    opens dev.canter.backends.synthetic to
            dev.canter.env;

    provides dev.canter.env.scene.Renderer with
            dev.canter.backends.render.SoftwareRenderer;
    provides dev.canter.env.play.Display with
            dev.canter.backends.window.SwingDisplay;
    provides dev.canter.config.Variants with
            dev.canter.backends.robot.terms.BuiltInTerms;
    provides dev.canter.env.EnvFactory with
            dev.canter.backends.arm.Reacher.Factory,
            dev.canter.backends.classic.Acrobot.Factory,
            dev.canter.backends.classic.CartPole.Factory,
            dev.canter.backends.classic.MountainCar.Factory,
            dev.canter.backends.classic.MountainCarContinuous.Factory,
            dev.canter.backends.classic.Pendulum.Factory,
            dev.canter.backends.classic.Straggler.Factory,
            dev.canter.backends.robot.RobotFactory,
            dev.canter.backends.gym.Ant.Factory,
            dev.canter.backends.gym.HalfCheetah.Factory,
            dev.canter.backends.gym.Hopper.Factory,
            dev.canter.backends.gym.Humanoid.Factory,
            dev.canter.backends.gym.InvertedPendulum.Factory,
            dev.canter.backends.gym.Swimmer.Factory,
            dev.canter.backends.gym.Walker.Factory,
            dev.canter.backends.nav.task.NavigationFactory,
            dev.canter.backends.synthetic.SyntheticFactory;
}
