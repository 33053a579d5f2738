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

disk_id() {
	sfdisk --disk-id "$image" | cut -c3-
}
