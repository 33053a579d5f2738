# shellcheck shell=bash disable=SC2154
# About the disk image that is named in $image.

PATH=$PATH:/usr/sbin:/sbin

# offset_of PARTITION: in bytes.
offset_of() {
	echo $(($(partx --noheadings --output START --nr "$1" "$image") * 512))
}

# As mtools names it.
boot_partition() {
	echo "$image@@$(offset_of 1)"
}

# reserve_entries PARTITION: makes room in its root folder for 1024 entries, which is about 300
# names. When a FAT folder grows, Linux may write the link to the new cluster before it marks that
# cluster as used. After a power cut between the two, another file could be given the same cluster.
reserve_entries() {
	local name

	# Each of these names takes 16 entries. A folder never shrinks.
	for name in $(seq -f %0180g.spare 64); do
		mcopy -i "$1" - "::$name" </dev/null
	done
	mdel -i "$1" '::*.spare'
}

disk_id() {
	sfdisk --disk-id "$image" | cut -c3-
}
