#!/usr/bin/env bash
# Runs a study on a real one-node Slurm, and checks that its report equals a local run's.
# Needs root, the `slurm` extra, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
# The cluster lives in private network and mount namespaces, and leaves the machine as it was.
set -euo pipefail
if [ "${1:-}" != --inside ]; then
  exec unshare --net --mount bash "$0" --inside
fi

project=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'kill $(jobs -p); wait; rm -rf "$scratch"' EXIT
mkdir "$scratch"/{etc,state,spool,local,cluster}

ip link set lo up
ip address add 127.0.0.2/8 dev lo
cat >"$scratch/etc/slurm.conf" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$scratch/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000
PartitionName=main Nodes=localhost Default=YES State=UP
CONF
# The executor plugin drops SLURM_CONF, so the config has to be where Slurm looks by default.
mount --bind "$scratch/etc" /etc/slurm

head -c 1024 /dev/urandom >"$scratch/munge.key"
munged --foreground --force --key-file "$scratch/munge.key" --socket "$scratch/munge.socket" \
  --pid-file "$scratch/munged.pid" --seed-file "$scratch/munge.seed" >"$scratch/munged.log" 2>&1 &
sleep 1
slurmctld -D >"$scratch/slurmctld.log" 2>&1 &
slurmd -D -N localhost >"$scratch/slurmd.log" 2>&1 &
timeout 60 bash -c 'until sinfo --noheader | grep -q idle; do sleep 1; done'

# 600 seeds are two blocks for each variant.
study=("$project/.venv/bin/bp" run 'dataset=[watermelon_alpha]' 'variant=[momentum,adaptive_eta]' seeds=600)
(cd "$scratch/local" && "${study[@]}" --cores 2)
# This cluster keeps no accounts, so sacct would hang.
(cd "$scratch/cluster" && timeout 600 "${study[@]}" --profile profiles/slurm --cores 2 \
  --slurm-status-command squeue --slurm-no-account \
  --slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2)

diff --recursive "$scratch/local/reports" "$scratch/cluster/reports"
echo "Slurm ran $(grep -c _slurm_rpc_submit_batch_job "$scratch/slurmctld.log") jobs, and the reports are identical."
