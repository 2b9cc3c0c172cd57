"""The HârnMaster practice table. It has no combat table: the GM says how a strike goes."""
