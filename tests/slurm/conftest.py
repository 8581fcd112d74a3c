"""A real Slurm on this one machine, with a slurmd for each of its nodes."""

import contextlib
import os
import socket
import subprocess
import time

import pytest

NODES = [f"gpu{number}" for number in range(1, 8)] + ["plain"]

CONFIGURATION = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}/state
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/%n.pid
SlurmdSpoolDir={home}/%n
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SchedulerParameters=sched_interval=1,batch_sched_delay=0
MaxArraySize=4
GresTypes=gpu
{nodes}
PartitionName=cpu Nodes=plain Default=YES
PartitionName=first Nodes=gpu[1-3]
PartitionName=second Nodes=gpu[3-7],plain
"""


def output_of(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout


def wait_until(condition, daemons):
    deadline = time.monotonic() + 120
    while not condition():
        ended = [daemon.args for daemon in daemons if daemon.poll() is not None]
        assert not ended and time.monotonic() < deadline, "Slurm did not start; see its logs"
        time.sleep(0.5)


@pytest.fixture(scope="session", autouse=True)
def cluster(tmp_path_factory):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "use scripts/test slurm"
    home = tmp_path_factory.mktemp("slurm")
    nodes = "\n".join(f"NodeName={node} NodeHostname=localhost NodeAddr=127.0.0.1 Port={port}"
                      + (" Gres=gpu:1" if node.startswith("gpu") else "")
                      for port, node in enumerate(NODES, 17001))
    (home / "slurm.conf").write_text(CONFIGURATION.format(home=home, nodes=nodes))
    # Slurm hands out a GPU as a device file, and never looks inside.
    (home / "gres.conf").write_text("NodeName=gpu[1-7] Name=gpu File=/dev/null\n")
    (home / "munge.key").write_bytes(os.urandom(128))
    (home / "munge.key").chmod(0o600)
    os.environ["SLURM_CONF"] = str(home / "slurm.conf")
    daemons = []
    with contextlib.ExitStack() as stack:
        def start(name, *command):
            log = stack.enter_context(open(home / f"{name}.log", "w"))
            daemons.append(stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log)))
            stack.callback(daemons[-1].terminate)

        start("munged", "/usr/sbin/munged", "--foreground", "--force",
              f"--socket={home}/munge.socket",
              *(f"--{kind}-file={home}/munge.{kind}" for kind in ("key", "pid", "seed")))
        wait_until((home / "munge.socket").exists, daemons)
        start("slurmctld", "/usr/sbin/slurmctld", "-D")
        for node in NODES:
            start(node, "/usr/sbin/slurmd", "-D", "-N", node)
        wait_until(lambda: set(output_of("sinfo", "-Nh", "-o%T").split()) == {"idle"}, daemons)
        listening = [line.split()[4] for line in output_of("ss", "-Hltun").splitlines()]
        assert {address.rsplit(":", 1)[0] for address in listening} == {"127.0.0.1"}
        yield
