"""HârnMaster: strikes under the Strength Damage Modifier."""
