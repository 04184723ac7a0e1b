"""The mannequin: a skinned humanoid, 1.8 m tall and facing +Z, with its clips."""
