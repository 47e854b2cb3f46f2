/** What Canter's own trainers know about agents beyond the public interfaces. */
package dev.canter.policy.agent.internal;
