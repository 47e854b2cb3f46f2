import org.jspecify.annotations.NullMarked;

/** The built-in environments, which settings choose by name. The MuJoCo engine is exported for tasks of your own. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.backends {
    requires transitive dev.canter.env;
    // Not used here: they are required so that this module brings every built-in environment.
    requires dev.canter.backends.navigation;
    requires dev.canter.backends.render;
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
            dev.canter.backends.classic.MountainCar.ContinuousFactory,
            dev.canter.backends.classic.Pendulum.Factory,
            dev.canter.backends.classic.Straggler.Factory,
            dev.canter.backends.robot.RobotFactory,
            dev.canter.backends.gym.GymTasks.Ant,
            dev.canter.backends.gym.GymTasks.HalfCheetah,
            dev.canter.backends.gym.GymTasks.Hopper,
            dev.canter.backends.gym.GymTasks.Humanoid,
            dev.canter.backends.gym.GymTasks.InvertedPendulum,
            dev.canter.backends.gym.GymTasks.Swimmer,
            dev.canter.backends.gym.GymTasks.Walker,
            dev.canter.backends.synthetic.SyntheticFactory;
}
