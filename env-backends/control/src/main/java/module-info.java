import org.jspecify.annotations.NullMarked;

/** The built-in environments. They are reached by name; engines are exported for tasks of your own. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.backends {
    requires transitive dev.canter.env;
    // Not used here: they are required so that this module brings every built-in environment.
    requires dev.canter.backends.navigation;
    requires dev.canter.backends.render;
    requires com.fasterxml.jackson.databind;
    requires static org.jspecify;

    exports dev.canter.backends.mujoco;
    exports dev.canter.backends.mujoco.setup to
            dev.canter.apps;

    // Settings are bound to the parameter records by reflection.
    opens dev.canter.backends.arm to
            dev.canter.env;
    opens dev.canter.backends.classic to
            dev.canter.env;
    opens dev.canter.backends.robot to
            dev.canter.env;
    opens dev.canter.backends.robot.terms to
            dev.canter.env;
    opens dev.canter.backends.gym to
            dev.canter.env;
    opens dev.canter.backends.synthetic to
            dev.canter.env;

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
            dev.canter.backends.synthetic.SyntheticFactory;
}
